import FobText

/// A remedy for an error that only the command line can have, so it needs no other wording.
package struct CommandLineAdvice: Remedy {
    package let advice: String

    package init(_ advice: String) { self.advice = advice }
}

extension Failure {
    /// - Parameter advice: Whole sentences that say what to do. They may name commands and flags.
    package init(_ message: Message, code: Code = .failed, advice: String) {
        self.init(message, code: code, remedy: CommandLineAdvice(advice))
    }

    package static func usage(_ message: Message, advice: String) -> Failure {
        Failure(message, code: .usage, advice: advice)
    }
}
