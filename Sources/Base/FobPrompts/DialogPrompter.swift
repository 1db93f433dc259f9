import Dispatch
import FobLinux
import FobOTP
import FobText
import Synchronization

/// Puts a session's questions in dialogs. What it is told goes into the next one.
package final class DialogPrompter: Prompter, Sendable {
    package typealias Show =
        @Sendable (DialogRequest, _ withdrawal: Cancellation) throws -> DialogRequest.Answer?

    private let show: Show
    private let cancellation: Cancellation
    private let wording: @Sendable (Message) -> String
    private let state = Mutex((told: [String](), wasDeclined: false, hasAsked: false))

    /// - Parameter show: Blocks until the user answers, or gives `nil` if they back out or it is withdrawn.
    package init(
        until cancellation: Cancellation = Cancellation(),
        wording: @escaping @Sendable (Message) -> String = { $0.description }, show: @escaping Show
    ) {
        self.wording = wording
        (self.cancellation, self.show) = (cancellation, show)
    }

    package var hasAsked: Bool { state.withLock(\.hasAsked) }

    /// Whether the user backed out of the last question, and so needs no word of the failure that follows.
    package var wasDeclined: Bool { state.withLock(\.wasDeclined) }

    package func askHidden(_ question: String) throws -> Secret {
        if case .text(let text) = try ask(.password, question) { text } else { Secret([]) }
    }

    package func confirm(_ question: String, byDefault: Bool) throws -> Bool {
        try ask(.confirmation("Yes"), question) != nil
    }

    package func choose(_ question: String, from options: [String]) throws -> Int? {
        if case .index(let place) = try ask(.choice(options), question), options.indices.contains(place) {
            place
        } else {
            nil
        }
    }

    package func ask(_ consent: ConsentRequest) throws -> Int? {
        guard case .index(let place) = try ask(.consent(consent), consent.title),
            (0..<consent.answerCount).contains(place)
        else { return nil }
        return place
    }

    package func wait<Value>(
        _ title: String, _ text: String, cancelling cancellation: Cancellation,
        during work: () throws -> Value
    ) throws -> Value {
        let question = DialogRequest(
            .progress, title, [text, takePendingMessages()].compactMap(\.self).joined(separator: "\n"))
        let (withdrawal, gone) = (Cancellation(), DispatchSemaphore(value: 0))
        runOnNewThread { [self] in
            _ = try? show(question, withdrawal)
            if !withdrawal.isCancelled {
                state.withLock { $0.wasDeclined = true }
                cancellation.cancel()
            }
            gone.signal()
        }
        defer {
            withdrawal.cancel()
            gone.wait()
        }
        return try work()
    }

    package func tell(_ message: Message) { state.withLock { $0.told.append(wording(message)) } }

    package func takePendingMessages() -> String? {
        state.withLock { state in
            defer { state.told = [] }
            return state.told.joined(separator: "\n").nonBlank
        }
    }

    private func ask(_ form: DialogRequest.Kind, _ title: String) throws -> DialogRequest.Answer? {
        let isLong = title.count > 50
        let text = [isLong ? title : nil, takePendingMessages()].compactMap(\.self).joined(separator: "\n")
        try cancellation.throwIfCancelled()
        let answer = try show(DialogRequest(form, isLong ? "Fob" : title, text), cancellation)
        try cancellation.throwIfCancelled()
        state.withLock { ($0.wasDeclined, $0.hasAsked) = (answer == nil, true) }
        return answer
    }
}
