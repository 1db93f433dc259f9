import Dispatch
import FobOTP
import Synchronization

/// Links a consent dialog that stays open to the thread that decides what it asks next.
package final class ConsentConversation: Sendable, Equatable {
    package enum Event: Equatable, Sendable {
        /// The dialog has been on the screen long enough to take an answer.
        case ready
        /// The user pressed the button that approves, with whatever they had selected and typed.
        case confirmed(option: Int?, secret: Secret)
        /// The label names the button, because the question may have changed since it was pressed.
        case choseAlternative(String)
        /// Another thread has news for the one that waits.
        case interrupted
        case closed
    }

    private struct State {
        var question: ConsentRequest
        var observer: (@Sendable (ConsentRequest) -> Void)?
        var events: [Result<Event, any Error>] = []
        var wasShown = false
        var wasClosed = false
    }

    private let state: Mutex<State>
    private let eventCount = DispatchSemaphore(value: 0)

    package init(_ question: ConsentRequest) { state = Mutex(State(question: question)) }

    package static func == (left: ConsentConversation, right: ConsentConversation) -> Bool { left === right }

    // MARK: For the thread that asks

    /// Replaces the question. After an answer, the dialog takes no other until this is called.
    package func show(_ question: ConsentRequest) {
        state.withLock { state in
            state.question = question
            state.observer?(question)
        }
    }

    /// Blocks until something happens. It throws if no dialog could be shown.
    package func nextEvent() throws -> Event {
        eventCount.wait()
        return try state.withLock { $0.events.removeFirst() }.get()
    }

    // MARK: For the dialog

    package var question: ConsentRequest { state.withLock(\.question) }

    /// Calls `observer` with the current question and with each later one, on any thread.
    package func observe(_ observer: @escaping @Sendable (ConsentRequest) -> Void) {
        state.withLock { state in
            state.observer = observer
            observer(state.question)
        }
    }

    package func send(_ event: Event) { append(.success(event)) }

    func fail(with error: any Error) { append(.failure(error)) }

    /// Whether the user has had a chance to answer.
    var wasShown: Bool { state.withLock(\.wasShown) }

    /// Whether the dialog has gone. An answer that came before that no longer counts.
    package var wasClosed: Bool { state.withLock(\.wasClosed) }

    private func append(_ event: Result<Event, any Error>) {
        state.withLock { state in
            state.events.append(event)
            if case .success(let event) = event, event != .interrupted { state.wasShown = true }
            if case .success(.closed) = event { state.wasClosed = true }
        }
        eventCount.signal()
    }
}
