import FobLinux
import FobOTP
import FobText

/// Asks the user questions, in a terminal or in dialogs.
package protocol Prompter {
    /// Asks for text that is not shown as it is typed.
    func askHidden(_ question: String) throws -> Secret
    /// Asks for hidden text, but withdraws the question and returns `nil` once `withdrawal` is canceled.
    func askHidden(_ question: String, until withdrawal: Cancellation) throws -> Secret?
    /// Asks for hidden text that the user may skip. The answer is then empty.
    func askHiddenOrSkip(_ question: String) throws -> Secret
    func confirm(_ question: String, byDefault: Bool) throws -> Bool
    /// The index of the chosen option, or `nil` if the user canceled.
    func choose(_ question: String, from options: [String]) throws -> Int?
    /// The chosen index, 0 for approval without options, or `nil` if the user canceled or did not answer in time.
    func ask(_ consent: ConsentRequest) throws -> Int?
    func tell(_ message: Message)
    /// Says what the user is to do while `work` waits for it. If they give up, `cancellation` is canceled.
    func wait<Value>(
        _ title: String, _ text: String, canceling cancellation: Cancellation,
        during work: () throws -> Value
    ) throws -> Value
}

extension Prompter {
    static var attemptLimit: Int { 3 }

    /// A prompter that answers at once has nothing to withdraw.
    package func askHidden(_ question: String, until _: Cancellation) throws -> Secret? {
        try askHidden(question)
    }

    /// A dialog has a Cancel button, so only a terminal needs to say how to skip.
    package func askHiddenOrSkip(_ question: String) throws -> Secret { try askHidden(question) }

    /// Asks until `accept` returns a value, three times at most. An empty answer ends the asking.
    package func askHidden<Value>(
        _ question: String, isSkippable: Bool = false, whenWrong message: @autoclosure () -> Message,
        accept: (Secret) throws -> Value?
    ) throws -> Value? {
        for attempt in 1...Self.attemptLimit {
            let answer = try isSkippable ? askHiddenOrSkip(question) : askHidden(question)
            if answer.isEmpty { break }
            if let value = try accept(answer) { return value }
            if attempt < Self.attemptLimit { tell(message()) }
        }
        return nil
    }
}
