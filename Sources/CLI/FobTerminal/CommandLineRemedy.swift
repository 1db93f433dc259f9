import FobText

/// A remedy that the command line words for itself, naming its commands and flags.
package protocol CommandLineRemedy: Remedy {
    var commandLineAdvice: String { get }
}

extension Message {
    package var commandLineText: String {
        text { ($0 as? any CommandLineRemedy)?.commandLineAdvice ?? $0.advice }
    }
}
