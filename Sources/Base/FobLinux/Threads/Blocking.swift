import CFobLinux
import Dispatch
import Glibc
import Synchronization

/// Runs `work` on another thread, and returns `nil` if it takes longer than `seconds`. The work is then abandoned.
///
/// This is for folders on a network, where any call can hang and none can be interrupted.
package func withTimeout<Value: Sendable>(of seconds: Double, _ work: @escaping @Sendable () throws -> Value)
    throws -> Value?
{
    let box = Box<Result<Value, any Error>>()
    let done = DispatchSemaphore(value: 0)
    runOnNewThread {
        let result = Result(catching: work)
        box.value.withLock { $0 = result }
        done.signal()
    }
    _ = done.wait(timeout: .now() + seconds)
    return try box.value.withLock { $0 }?.get()
}

/// Blocks this thread until `work` is done. Call it only from a command or a thread of Fob's own, never from a task.
package func blockingWait<Value: Sendable, Thrown>(
    _ work: @escaping @Sendable () async throws(Thrown) -> Value
)
    throws(Thrown) -> Value
{
    let box = Box<Result<Value, Thrown>>()
    let done = DispatchSemaphore(value: 0)
    Task.detached {
        let result: Result<Value, Thrown>
        do throws(Thrown) { result = .success(try await work()) } catch { result = .failure(error) }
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

/// Starts work that only saves time later, if the system has a thread to spare. Dispatch would take longer to start
/// one, and would wait for it.
package func runAhead(_ work: @convention(c) () -> Void) {
    // The thread inherits this mask, so that it takes no signal that the caller is waiting for.
    var allSignals = sigset_t()
    var callerMask = sigset_t()
    sigfillset(&allSignals)
    pthread_sigmask(SIG_SETMASK, &allSignals, &callerMask)
    defer { pthread_sigmask(SIG_SETMASK, &callerMask, nil) }
    var thread = pthread_t()
    let status = pthread_create(
        &thread, nil,
        { work in
            unsafeBitCast(work, to: (@convention(c) () -> Void).self)()
            return nil
        }, unsafeBitCast(work, to: UnsafeMutableRawPointer.self))
    guard status == 0 else { return }
    // In a virtual machine, Linux would rather queue the thread behind the caller than wake an idle core.
    fob_move_to_another_core(thread)
    pthread_detach(thread)
}

private final class Box<Value: Sendable>: Sendable {
    let value = Mutex<Value?>(nil)
}
