import Dispatch
import Synchronization

/// Lets one thread end work that blocks another.
package final class Cancellation: Sendable {
    private struct State {
        var isCancelled = false
        var lastHandlerID = 0
        var handlers: [Int: @Sendable () -> Void] = [:]
    }

    private let state = Mutex(State())

    package init() {}

    package var isCancelled: Bool { state.withLock(\.isCancelled) }

    package func throwIfCancelled() throws { if isCancelled { throw CancellationError() } }

    package func cancel() {
        // The handlers run under the lock, so that none runs after its work has ended.
        state.withLock { state in
            for handler in state.handlers.values { handler() }
            state.isCancelled = true
            state.handlers = [:]
        }
    }

    package func cancel(after seconds: Double) {
        DispatchQueue(label: "deadline").asyncAfter(deadline: .now() + seconds) { [weak self] in
            self?.cancel()
        }
    }

    /// Runs `work`. If this is canceled before or during it, `interrupt` is called, which must make `work` return.
    package func during<Value>(_ work: () throws -> Value, interrupt: @escaping @Sendable () -> Void) rethrows
        -> Value
    {
        let id = state.withLock { state in
            state.lastHandlerID += 1
            if state.isCancelled { interrupt() } else { state.handlers[state.lastHandlerID] = interrupt }
            return state.lastHandlerID
        }
        defer { state.withLock { $0.handlers[id] = nil } }
        return try work()
    }

    /// Blocks until `work` is done, and passes a cancellation on to its task.
    package func wait<Value: Sendable>(for work: @escaping @Sendable () async -> Value) -> Value {
        let task = Task(operation: work)
        return during({ blockingWait { await task.value } }, interrupt: { task.cancel() })
    }

    /// Runs blocking work on a thread of its own, and passes the task's cancellation on to it.
    package static func run<Value: Sendable>(_ work: @escaping @Sendable (Cancellation) -> Value) async
        -> Value
    {
        let cancellation = Cancellation()
        return await withTaskCancellationHandler {
            await withCheckedContinuation { continuation in
                runOnNewThread { continuation.resume(returning: work(cancellation)) }
            }
        } onCancel: {
            cancellation.cancel()
        }
    }
}
