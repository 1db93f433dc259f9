import FobOTP

/// What a dialog asks.
package struct DialogRequest: Equatable, Sendable {
    package enum Form: Equatable, Sendable {
        case notice
        /// With the word on the button that agrees.
        case confirmation(String)
        /// The same, for what cannot be undone.
        case destruction(String)
        /// Text that is not shown as it is typed.
        case hidden
        case choice([String])
        case consent(ConsentRequest)
        /// Shown until it is withdrawn, or the user gives up.
        case wait
    }

    /// Agreeing is an empty text.
    package enum Answer: Equatable, Sendable {
        case text(Secret)
        case index(Int)
        case escape
    }

    package let form: Form
    package let title: String
    package let text: String
    /// The words on one more button, which leads elsewhere.
    package var escape: String?

    package init(_ form: Form, _ title: String, _ text: String = "") {
        (self.form, self.title, self.text) = (form, title, text)
    }
}
