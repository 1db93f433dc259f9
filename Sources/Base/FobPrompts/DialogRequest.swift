import FobOTP

/// What a dialog asks.
package struct DialogRequest: Equatable, Sendable {
    package enum Kind: Equatable, Sendable {
        case notice
        /// A yes-or-no question, with the label of the button that confirms.
        case confirmation(String)
        /// A confirmation of something that cannot be undone.
        case destructiveConfirmation(String)
        /// Text that is not shown as it is typed.
        case password
        case choice([String])
        case consent(ConsentRequest)
        /// A dialog that stays until it is dismissed, or the user cancels.
        case progress
    }

    /// What the user answered. Confirming gives an empty text.
    package enum Answer: Equatable, Sendable {
        case text(Secret)
        case index(Int)
        case extraButton
    }

    package let kind: Kind
    package let title: String
    package let text: String
    /// The label of an additional button, whose answer is ``Answer/extraButton``.
    package var extraButtonLabel: String?

    /// If a consent dialog has this, it stays open until it is dismissed, and sends its answers here.
    package private(set) var conversation: ConsentConversation?

    package init(_ conversation: ConsentConversation) {
        let question = conversation.question
        self.init(.consent(question), question.title)
        self.conversation = conversation
    }

    package init(_ kind: Kind, _ title: String, _ text: String = "") {
        self.kind = kind
        self.title = title
        self.text = text
    }
}
