import FobText

/// A remedy that the app words for itself, naming its pages and buttons.
package protocol AppRemedy: Remedy {
    var appAdvice: String { get }
}

extension Message {
    package var appText: String { text { ($0 as? any AppRemedy)?.appAdvice ?? $0.advice } }
}
