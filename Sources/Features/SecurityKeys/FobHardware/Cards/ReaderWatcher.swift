import Dispatch
import Synchronization

/// Follows pcscd's readers for ``CardReader/events()``.
final class ReaderWatcher: Sendable {
    private let cancelWait = Mutex<(@Sendable () -> Void)?>(nil)
    private let stopped = DispatchSemaphore(value: 0)

    func stop() {
        stopped.signal()
        cancelWait.withLock { $0?() }
    }

    /// Blocks until ``stop()``. While pcscd does not answer, it tries again every three seconds.
    func run(_ report: (CardReader.Event) -> Void) {
        var knownReaders: [CardReader] = []
        var wasRunning: Bool?
        func update(_ readers: [CardReader], isRunning: Bool) {
            if isRunning != wasRunning { report(.service(isRunning: isRunning)) }
            for reader in knownReaders where !readers.contains(reader) { report(.removed(reader)) }
            for reader in readers where !knownReaders.contains(reader) { report(.arrived(reader)) }
            knownReaders = readers
            wasRunning = isRunning
        }
        repeat {
            do {
                let context = try PCSCContext()
                cancelWait.withLock { [cancel = context.cancelWait] in $0 = cancel }
                while stopped.wait(timeout: .now()) == .timedOut {
                    let states = try context.readerStates()
                    update(states.compactMap(CardReader.init), isRunning: true)
                    // The wait has a timeout because it can miss a reader that arrived since the listing.
                    try context.waitForChange(from: states, milliseconds: 5000)
                }
                return
            } catch {
                update([], isRunning: false)
            }
        } while stopped.wait(timeout: .now() + 3) == .timedOut
    }
}
