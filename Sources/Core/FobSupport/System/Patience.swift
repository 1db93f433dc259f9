import Dispatch
import Synchronization

/// Runs `work` on another thread, and gives `nil` if it takes longer than `seconds`. It then runs on alone.
///
/// For folders on a network, where any call can hang and none can be interrupted.
package func withPatience<Value: Sendable>(of seconds: Double, _ work: @escaping @Sendable () throws -> Value)
    throws -> Value?
{
    let (box, done) = (ResultBox<Value>(), DispatchSemaphore(value: 0))
    DispatchQueue.global().async {
        let result = Result(catching: work)
        box.result.withLock { $0 = result }
        done.signal()
    }
    _ = done.wait(timeout: .now() + seconds)
    return try box.result.withLock { $0 }?.get()
}

/// Blocks this thread until `work` is done. For commands and threads of Fob's own, which are not asynchronous.
package func waitFor<Value: Sendable>(_ work: @escaping @Sendable () async -> Value?) -> Value? {
    let (box, done) = (ResultBox<Value?>(), DispatchSemaphore(value: 0))
    Task.detached {
        let value = await work()
        box.result.withLock { $0 = .success(value) }
        done.signal()
    }
    done.wait()
    return try? box.result.withLock { $0 }?.get()
}

private final class ResultBox<Value: Sendable>: Sendable {
    let result = Mutex<Result<Value, any Error>?>(nil)
}
