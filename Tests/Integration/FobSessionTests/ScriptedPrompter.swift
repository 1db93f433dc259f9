import FobLinux
import FobOTP
import FobPrompts
import FobText

/// Answers each question with the next of a list of answers, and throws when the list runs out.
final class ScriptedPrompter: Prompter {
    private var answers: [String]

    init(_ answers: [String]) { self.answers = answers }

    func askHidden(_ question: String) throws -> Secret {
        guard !answers.isEmpty else { throw Failure("Unexpected question: \(question)") }
        return Secret(answers.removeFirst().utf8)
    }

    func confirm(_ question: String, byDefault: Bool) throws -> Bool {
        try askHidden(question).revealText() == "y"
    }

    func choose(_ question: String, from options: [String]) throws -> Int? {
        try Int(askHidden(question).revealText())
    }

    func ask(_ consent: ConsentRequest) throws -> Int? {
        try choose(consent.title, from: consent.options.map(\.label))
    }

    func wait<Value>(
        _ title: String, _ text: String, canceling: Cancellation, during work: () throws -> Value
    ) throws -> Value { try work() }

    func tell(_ message: Message) {}
}
