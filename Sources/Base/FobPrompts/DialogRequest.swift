import FobOTP

/// What a dialog asks.
package struct DialogRequest: Equatable, Sendable {
    package enum Kind: Equatable, Sendable {
        case notice
        /// With the word on the button that agrees.
        case confirmation(String)
        /// The same, for what cannot be undone.
        case destructiveConfirmation(String)
        /// Text that is not shown as it is typed.
        case password
        case choice([String])
        case consent(ConsentRequest)
        /// Shown until it is withdrawn, or the user gives up.
        case progress
    }

    /// Agreeing is an empty text.
    package enum Answer: Equatable, Sendable {
        case text(Secret)
        case index(Int)
        case extraButton
    }

    package let kind: Kind
    package let title: String
    package let text: String
    /// The words on one more button, which leads elsewhere.
    package var extraButtonLabel: String?

    package init(_ form: Kind, _ title: String, _ text: String = "") {
        (self.kind, self.title, self.text) = (form, title, text)
    }
}
