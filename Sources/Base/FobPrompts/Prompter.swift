import FobLinux
import FobOTP
import FobText
import FobUnicode

/// Someone to ask: a terminal, or a dialog.
package protocol Prompter {
    /// Asks for text that is not shown as it is typed.
    func askHidden(_ question: String) throws -> Secret
    /// The same, for a question that the user may put off. The answer is then empty.
    func askHiddenOrSkip(_ question: String) throws -> Secret
    func confirm(_ question: String, byDefault: Bool) throws -> Bool
    /// The index of the chosen option, or `nil` if the user backed out.
    func choose(_ question: String, from options: [String]) throws -> Int?
    /// The chosen place, 0 if there was nothing to choose, or `nil` if the user refused or let the time pass.
    func ask(_ consent: ConsentRequest) throws -> Int?
    func tell(_ message: Message)
    /// Says what the user is to do while `work` waits for it. If they give up, `cancellation` hears of it.
    func wait<Value>(
        _ title: String, _ text: String, cancelling cancellation: Cancellation,
        during work: () throws -> Value
    ) throws -> Value
}

extension Prompter {
    /// A dialog has a button for that, so only a terminal needs to say how.
    package func askHiddenOrSkip(_ question: String) throws -> Secret { try askHidden(question) }

    /// Asks until `accept` returns something, three times at most. Giving no answer gives up.
    package func askHidden<Value>(
        _ question: String, isSkippable: Bool = false, whenWrong message: Message,
        accept: (Secret) throws -> Value?
    ) throws -> Value? {
        for attempt in 1...3 {
            let answer = try isSkippable ? askHiddenOrSkip(question) : askHidden(question)
            if answer.isEmpty { break }
            if let value = try accept(answer) { return value }
            if attempt < 3 { tell(message) }
        }
        return nil
    }

    /// Asks for a new password twice, since a slip would lock its owner out.
    package func askNew(_ noun: String) throws -> Secret {
        for _ in 1...3 {
            let answer = try askHidden("New \(noun)")
            guard !answer.isEmpty else { throw Failure("The \(noun) cannot be empty. Nothing was changed.") }
            if try askHidden("Repeat it") == answer { return answer }
            tell("Those differ. Try again.")
        }
        throw Failure("The \(noun) was not typed the same twice. Nothing was changed.")
    }
}

extension Path {
    /// The first line of a file that holds a passphrase or password.
    ///
    /// Errors do not give the path, because people put the password itself in its place.
    package func readPassword(called name: String = "the password file") throws -> Secret {
        do {
            return try TextFile.firstLine(open().readAll(limit: 1 << 20))
        } catch let error as SystemError {
            throw Failure("Cannot read \(name): \(error.cause). Give the path of a file.", code: .locked)
        }
    }
}
