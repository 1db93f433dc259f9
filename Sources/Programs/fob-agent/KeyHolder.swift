import FobLinux
import FobOTP
import FobSession
import FobVault
import Synchronization

/// The key and when it must go, shared between the thread that serves it and the one that syncs.
final class KeyHolder: Sendable {
    private struct Held {
        var key: DataKey
        /// On the clock of `WallClock.uptime`, which runs on through a suspend.
        var lastUse: Double
        var idleTime: Double
        /// Set by `fob unlock --for`, in the place of the idle time.
        var end: Double?

        var secondsLeft: Double { (end ?? lastUse + idleTime) - WallClock.uptime }
    }

    private let held = Mutex<Held?>(nil)
    /// Rings when the time to lock has moved, so that whoever waits for it can wait anew.
    let bell: WakeupPipe

    init() throws { bell = try WakeupPipe() }

    /// For background work, which is not use.
    var key: DataKey? { current?.key }

    var secondsLeft: Double? { current?.secondsLeft }

    func lock() { held.withLock { $0 = nil } }

    func setIdleTime(_ seconds: UInt64) {
        held.withLock { $0?.idleTime = Double(seconds) }
        bell.signal()
    }

    /// `nil` for a request that makes no sense.
    func reply(to request: AgentMessage) -> AgentMessage? {
        let (now, seconds) = (WallClock.uptime, Double(min(request.seconds, 1 << 32)))
        switch request.verb {
        case .unlockUntilIdle, .unlockForDuration:
            guard let key = DataKey(request.key) else { return nil }
            held.withLock {
                $0 = Held(
                    key: key, lastUse: now, idleTime: seconds,
                    end: request.verb == .unlockForDuration ? now + seconds : nil)
            }
        case .key: if current != nil { held.withLock { $0?.lastUse = now } }
        case .replace: if let key = DataKey(request.key), current != nil { held.withLock { $0?.key = key } }
        case .lock: lock()
        case .status, .keyWithoutUse, .forecast, .announceDesktop: break
        case .reply: return nil
        }
        guard let current else { return AgentMessage(.reply) }
        let key = [.key, .keyWithoutUse].contains(request.verb) ? current.key.secret : Secret(current.key.id)
        return AgentMessage(.reply, key: key, seconds: UInt64(max(0, current.secondsLeft).rounded(.up)))
    }

    private var current: Held? {
        held.withLock { held in
            if held?.secondsLeft ?? 0 <= 0 { held = nil }
            return held
        }
    }
}
