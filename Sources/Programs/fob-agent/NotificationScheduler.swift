import Dispatch
import FobLinux
import FobLucky
import FobText
import Synchronization

/// Posts and withdraws the notifications of a forecast. It never has the key.
///
/// It has a thread of its own, because a desktop can hang.
final class NotificationScheduler: Sendable {
    struct AgentState {
        var forecast: Forecast?
        var isScreenLocked = false
        var isAsleep = false
        fileprivate var isEnding = false
    }

    private let home: Path
    private let situation = Mutex(AgentState())
    private let bell: WakeupPipe
    private let alarm: WallClockTimer
    private let ended = DispatchSemaphore(value: 0)

    init(home: Path) throws { (self.home, bell, alarm) = try (home, WakeupPipe(), WallClockTimer()) }

    func start() { DispatchQueue(label: "notices").async { self.run() } }

    func update(_ change: (inout AgentState) -> Void) {
        situation.withLock { change(&$0) }
        bell.signal()
    }

    /// Withdraws what is showing.
    func stop() {
        update { ($0.forecast, $0.isEnding) = (nil, true) }
        _ = ended.wait(timeout: .now() + 1)
    }

    private func run() {
        var announcer = NotificationPolicy()
        let board = NotificationPresenter(home: home, onChange: bell.signal)
        while true {
            bell.drain()
            let (situation, now) = (situation.withLock { $0 }, WallClock.system.now)
            announcer.forecast = situation.forecast
            let events = announcer.events(at: now) {
                !situation.isScreenLocked && !situation.isAsleep && !board.isScreenLocked()
            }
            for event in events {
                do { try board.show(event) } catch {
                    warn(Failure(error).message)
                    announcer.retryLater(event)
                }
            }
            guard !situation.isEnding else { break }
            alarm.set(to: announcer.nextChange(after: now))
            reportingTrouble {
                try board.followClicks(clipboardTimeout: situation.forecast?.clipboardTimeout ?? 0)
            }
            _ = ([bell.readEnd, alarm.events] + [board.events].compactMap(\.self)).wait(seconds: nil)
        }
        ended.signal()
    }
}
