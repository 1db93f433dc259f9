import FobLinux
import FobOTP
import FobSession
import FobVault
import Synchronization

/// Holds the vault's key until it is time to lock, and the gate that can reopen it. The agent's threads share it.
final class KeyHolder: Sendable {
    /// The parts of the state whose changes the agent acts on.
    struct Summary: Equatable {
        var keyID: [UInt8]?
        var acceptsFingerprint = false
        var canReopen = false
        var reopenCount = 0
    }

    private struct HeldKey {
        var key: DataKey
        /// Times are on the clock of `WallClock.uptime`, which continues during a suspend.
        var lastUse: Double
    }

    private struct State {
        var held: HeldKey?
        var idleTime = 0.0
        /// A time to lock that replaces the idle time. Reopening after a screen lock does not move it.
        var fixedLockTime: Double?
        var gate: QuickUnlockGate?
        var reopenCount = 0

        var lockTime: Double? { held.map { fixedLockTime ?? $0.lastUse + idleTime } }

        var canReopen: Bool { gate?.secondsLeft != nil }

        mutating func lock(keepingKeyFrom lockTime: Double) {
            if let key = held.take()?.key { gate?.wrap(key, lockedAt: lockTime, notPast: fixedLockTime) }
        }

        /// The PIN was armed for one key, and must not outlive it.
        mutating func dropGate(unlessFor key: DataKey) { if gate?.keyID != key.id { gate = nil } }

        func accepts(_ attempt: QuickUnlockGate.Attempt, for request: AgentMessage) -> Bool {
            let mayReopen = canReopen && request.seconds != 0
            return (held != nil || mayReopen) && gate?.accepts(attempt) == true
        }
    }

    private let state = Mutex(State())
    private let usesKeyring: @Sendable () -> Bool
    /// Wakes the agent's main loop when the state or the time to lock has changed.
    let wakeup: WakeupPipe

    init(usesKeyring: @escaping @Sendable () -> Bool) throws {
        self.usesKeyring = usesKeyring
        wakeup = try WakeupPipe()
    }

    /// The key, for background work. Reading it does not reset the idle time.
    var key: DataKey? { withState { $0.held?.key } }

    var isEmpty: Bool { withState { $0.held == nil && $0.gate == nil } }

    var summary: Summary {
        withState {
            Summary(
                keyID: $0.held?.key.id,
                acceptsFingerprint: $0.accepts(
                    .finger(matches: true), for: AgentMessage(.status, seconds: 1)),
                canReopen: $0.canReopen, reopenCount: $0.reopenCount)
        }
    }

    /// The time until the key or its wrapped copy must be forgotten. The wait for the copy is cut into minutes,
    /// because the timeout of `poll` stands still during a suspend.
    var secondsUntilChange: Double? {
        withState { $0.lockTime.map { $0 - WallClock.uptime } ?? $0.gate?.secondsLeft.map { min($0, 60) } }
    }

    /// Forgets everything, so that only the passphrase unlocks.
    func lock() {
        withState {
            $0.held = nil
            $0.gate = nil
        }
    }

    func lockWithScreen() { withState { $0.lock(keepingKeyFrom: WallClock.uptime) } }

    func setIdleTime(_ seconds: UInt64) {
        withState { $0.idleTime = Double(seconds) }
        wakeup.signal()
    }

    func accepts(_ attempt: QuickUnlockGate.Attempt, for request: AgentMessage) -> Bool {
        withState { $0.accepts(attempt, for: request) }
    }

    /// Judges and counts an attempt in one step, so neither concurrent requests nor one that leaves get a free guess.
    func check(_ attempt: QuickUnlockGate.Attempt, for request: AgentMessage) -> AgentVerdict {
        defer { wakeup.signal() }
        return withState { state in
            guard state.accepts(attempt, for: request) else { return .refused }
            guard state.gate?.check(attempt) == true else {
                return .miss(triesLeft: state.gate?.triesLeft ?? 0)
            }
            if state.held == nil {
                guard let key = state.gate?.unwrap(after: attempt) else { return .refused }
                state.held = HeldKey(key: key, lastUse: WallClock.uptime)
                state.reopenCount += 1
            }
            return .match
        }
    }

    /// Carries out a request, and returns the reply. An invalid request gets none.
    func reply(to request: AgentMessage) -> AgentMessage? {
        switch request.verb {
        case .unlockUntilIdle, .unlockForDuration:
            guard let key = DataKey(request.key) else { return nil }
            hold(key, as: request)
        case .key: withState { $0.held?.lastUse = WallClock.uptime }
        case .replace: DataKey(request.key).map(replaceKey)
        case .lock: lock()
        case .arm:
            guard let choices = try? ByteReader.read(request.details, with: QuickUnlock.init(reading:)) else {
                return nil
            }
            arm(choices, keyID: request.key.revealBytes())
        case .checkPIN: return WrappingSeed(request.details).map { check(.pin($0), for: request).reply }
        case .status, .keyWithoutRestartingTimer, .forecast, .announceDesktop: break
        case .checkFingerprint, .reply: return nil
        }
        return withState { Self.report($0, for: request.verb) }
    }

    private func hold(_ key: DataKey, as request: AgentMessage) {
        let now = WallClock.uptime
        let seconds = Double(min(request.seconds, 1 << 32))
        withState {
            $0.held = HeldKey(key: key, lastUse: now)
            $0.fixedLockTime = request.verb == .unlockForDuration ? now + seconds : nil
            $0.idleTime = seconds
            $0.dropGate(unlessFor: key)
            $0.gate?.forgetKey()
        }
    }

    private func replaceKey(_ key: DataKey) {
        withState {
            $0.held?.key = key
            $0.dropGate(unlessFor: key)
        }
    }

    /// While the vault is locked this only drops the old gate, so nobody can put a PIN of their own on a wrapped key.
    private func arm(_ choices: QuickUnlock, keyID: [UInt8]) {
        withState {
            let holdsThatKey = $0.held?.key.id == keyID
            $0.gate = holdsThatKey && choices.isOn ? QuickUnlockGate(choices, keyID: keyID) : nil
        }
    }

    private static func report(_ state: State, for verb: AgentMessage.Verb) -> AgentMessage {
        let details =
            verb == .status
            ? (state.gate?.status(isLocked: state.held == nil) ?? QuickUnlockStatus()).encoded : Secret([])
        guard let key = state.held?.key, let lockTime = state.lockTime else {
            return AgentMessage(.reply, details: details)
        }
        let isAskingForKey = [.key, .keyWithoutRestartingTimer].contains(verb)
        return AgentMessage(
            .reply, key: isAskingForKey ? key.secret : Secret(key.id),
            seconds: UInt64(max(0, lockTime - WallClock.uptime).rounded(.up)), details: details)
    }

    /// Every access first forgets what has expired, so a late timer cannot extend an unlock.
    private func withState<Value: Sendable>(_ body: (inout State) -> Value) -> Value {
        state.withLock { state in
            if let lockTime = state.lockTime, lockTime <= WallClock.uptime {
                // The end of a time that the user set is as final as an explicit lock.
                if state.fixedLockTime != nil { state.gate = nil }
                state.lock(keepingKeyFrom: lockTime)
            }
            if let seconds = state.gate?.secondsLeft, seconds <= 0 { state.gate?.forgetKey() }
            // The keyring unlocks again without the passphrase, and the PIN must then still verify the user.
            let isGateUseless = state.gate != nil && state.held == nil && !state.canReopen && !usesKeyring()
            if isGateUseless { state.gate = nil }
            return body(&state)
        }
    }
}
