import FobText
import Synchronization

/// The total time that a command may wait for something that can hang. Time between the waits is not counted.
package final class TimeBudget: Sendable {
    private let seconds: Double
    package let failure: Failure
    private let spent = Mutex(0.0)

    package static let unlimited = TimeBudget(seconds: .infinity, ifSpent: Failure("It took too long."))

    package init(seconds: Double, ifSpent failure: Failure) {
        self.seconds = seconds
        self.failure = failure
    }

    private var remaining: Double { max(0, seconds - spent.withLock { $0 }) }

    private func charge(seconds: Double) { spent.withLock { $0 += seconds } }

    package func reset() { spent.withLock { $0 = 0 } }

    /// Throws ``failure`` if the time runs out first. The work is then abandoned.
    package func spend<Value: Sendable>(on work: @escaping @Sendable () throws -> Value) throws -> Value {
        guard seconds.isFinite else { return try work() }
        let start = WallClock.uptime
        defer { charge(seconds: WallClock.uptime - start) }
        guard remaining > 0, let value = try withTimeout(of: remaining, work) else { throw failure }
        return value
    }

    /// Runs `body` under a lock whose holder may be hanging. Only the wait for the lock is charged.
    package func withLock<Result>(on lock: Path, _ body: () throws -> Result) throws -> Result {
        guard seconds.isFinite else { return try lock.withLock(body) }
        let start = WallClock.uptime
        var isCharged = false
        defer { if !isCharged { charge(seconds: WallClock.uptime - start) } }
        return try lock.withLock(timeout: remaining, ifHeld: failure) {
            charge(seconds: WallClock.uptime - start)
            isCharged = true
            return try body()
        }
    }
}
