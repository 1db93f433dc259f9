import FobLinux
import FobOTP
import FobSession
import FobVault
import Synchronization

/// Holds the vault's key until it is time to lock. The agent's threads share it.
final class KeyHolder: Sendable {
    private struct HeldKey {
        var key: DataKey
        /// Times are on the clock of `WallClock.uptime`, which continues during a suspend.
        var lastUse: Double
        var idleTime: Double
        /// A fixed time to lock, which replaces the idle time.
        var lockTime: Double?

        var secondsLeft: Double { (lockTime ?? lastUse + idleTime) - WallClock.uptime }
    }

    private let held = Mutex<HeldKey?>(nil)
    /// Wakes the agent's main loop when the time to lock has changed.
    let wakeup: WakeupPipe

    init() throws { wakeup = try WakeupPipe() }

    /// The key, for background work. Reading it does not reset the idle time.
    var key: DataKey? { current?.key }

    var secondsLeft: Double? { current?.secondsLeft }

    func lock() { held.withLock { $0 = nil } }

    func setIdleTime(_ seconds: UInt64) {
        held.withLock { $0?.idleTime = Double(seconds) }
        wakeup.signal()
    }

    /// Carries out a request, and returns the reply. An invalid request gets none.
    func reply(to request: AgentMessage) -> AgentMessage? {
        let now = WallClock.uptime
        let seconds = Double(min(request.seconds, 1 << 32))
        switch request.verb {
        case .unlockUntilIdle, .unlockForDuration:
            guard let key = DataKey(request.key) else { return nil }
            held.withLock {
                $0 = HeldKey(
                    key: key, lastUse: now, idleTime: seconds,
                    lockTime: request.verb == .unlockForDuration ? now + seconds : nil)
            }
        case .key: if current != nil { held.withLock { $0?.lastUse = now } }
        case .replace: if let key = DataKey(request.key), current != nil { held.withLock { $0?.key = key } }
        case .lock: lock()
        case .status, .keyWithoutRestartingTimer, .forecast, .announceDesktop: break
        case .reply: return nil
        }
        guard let current else { return AgentMessage(.reply) }
        let isAskingForKey = [.key, .keyWithoutRestartingTimer].contains(request.verb)
        let key = isAskingForKey ? current.key.secret : Secret(current.key.id)
        return AgentMessage(.reply, key: key, seconds: UInt64(max(0, current.secondsLeft).rounded(.up)))
    }

    /// The held key, unless it has expired. Every read goes through this, so a late timer cannot extend an unlock.
    private var current: HeldKey? {
        held.withLock { held in
            let hasExpired = (held?.secondsLeft ?? 0) <= 0
            if hasExpired { held = nil }
            return held
        }
    }
}
