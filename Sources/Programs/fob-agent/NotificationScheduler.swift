import Dispatch
import FobLinux
import FobLucky
import FobText
import Synchronization

/// Posts and withdraws the notifications of a forecast on time. It never has the vault's key.
///
/// It has a thread of its own, because a call to the desktop can hang.
final class NotificationScheduler: Sendable {
    /// What the agent's other threads tell the scheduler.
    struct State {
        var forecast: Forecast?
        var isScreenLocked = false
        var isAsleep = false
        fileprivate var isStopping = false
    }

    private let home: Path
    private let sharedState = Mutex(State())
    private let wakeup: WakeupPipe
    private let timer: WallClockTimer
    private let stopped = DispatchSemaphore(value: 0)

    init(home: Path) throws {
        self.home = home
        wakeup = try WakeupPipe()
        timer = try WallClockTimer()
    }

    func start() { DispatchQueue(label: "notifications").async { self.run() } }

    func update(_ change: (inout State) -> Void) {
        sharedState.withLock { change(&$0) }
        wakeup.signal()
    }

    /// Withdraws the notifications that are showing, and waits up to a second for that.
    func stop() {
        update {
            $0.forecast = nil
            $0.isStopping = true
        }
        _ = stopped.wait(timeout: .now() + 1)
    }

    private func run() {
        var policy = NotificationPolicy()
        let presenter = NotificationPresenter(home: home, onChange: wakeup.signal)
        while true {
            wakeup.drain()
            let state = sharedState.withLock { $0 }
            let now = WallClock.system.now
            policy.forecast = state.forecast
            let events = policy.events(
                at: now,
                isScreenUnlocked: { !state.isScreenLocked && !state.isAsleep && !presenter.isScreenLocked() })
            for event in events {
                do { try presenter.perform(event) } catch {
                    logWarning(Failure(error).message)
                    policy.retryLater(event)
                }
            }
            if policy.heldBackCount > 0 {
                logIfVerbose("Notifications are held back, because the screen is locked.")
            }
            guard !state.isStopping else { break }
            timer.set(to: policy.nextChange(after: now))
            loggingErrors {
                try presenter.handleClicks(clipboardTimeout: state.forecast?.clipboardTimeout ?? 0)
            }
            _ = ([wakeup.readEnd, timer.events] + [presenter.events].compactMap(\.self)).wait(seconds: nil)
        }
        stopped.signal()
    }
}
