import FobText

/// A remedy that the app words for itself, naming its pages and buttons.
package protocol AppRemedy: Remedy {
    var appAdvice: String { get }
}

extension Message {
    /// The message as the app shows it.
    package var appText: String { text { ($0 as? any AppRemedy)?.appAdvice ?? $0.advice } }
}

extension Error {
    /// The error's message as the app shows it.
    package var appText: String { Failure(self).message.appText }
}
