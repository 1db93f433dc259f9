import FobText

/// What the user can do when Fob cannot type a code.
package enum TypingRemedy: Remedy {
    case copyInstead

    package var advice: String { "Copy the code instead." }
}

extension Failure {
    static func cannotType(_ message: Message) -> Failure {
        Failure(message, remedy: TypingRemedy.copyInstead)
    }
}
