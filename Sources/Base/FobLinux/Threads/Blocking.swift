import Dispatch
import Synchronization

/// Runs `work` on another thread, and gives `nil` if it takes longer than `seconds`. It then runs on alone.
///
/// For folders on a network, where any call can hang and none can be interrupted.
package func withTimeout<Value: Sendable>(of seconds: Double, _ work: @escaping @Sendable () throws -> Value)
    throws -> Value?
{
    let (box, done) = (Box<Result<Value, any Error>>(), DispatchSemaphore(value: 0))
    runOnNewThread {
        let result = Result(catching: work)
        box.value.withLock { $0 = result }
        done.signal()
    }
    _ = done.wait(timeout: .now() + seconds)
    return try box.value.withLock { $0 }?.get()
}

/// Blocks this thread until `work` is done. For commands and threads of Fob's own, which are not asynchronous.
package func blockingWait<Value: Sendable, Trouble>(
    _ work: @escaping @Sendable () async throws(Trouble) -> Value
)
    throws(Trouble) -> Value
{
    let (box, done) = (Box<Result<Value, Trouble>>(), DispatchSemaphore(value: 0))
    Task.detached {
        let result: Result<Value, Trouble>
        do throws(Trouble) { result = .success(try await work()) } catch { result = .failure(error) }
        box.value.withLock { $0 = result }
        done.signal()
    }
    while true {
        done.wait()
        if let result = box.value.withLock(\.self) { return try result.get() }
    }
}

/// Starts work that may block on a thread of its own.
package func runOnNewThread(_ work: @escaping @Sendable () -> Void) {
    DispatchQueue(label: "work").async(execute: work)
}

private final class Box<Value: Sendable>: Sendable {
    let value = Mutex<Value?>(nil)
}
