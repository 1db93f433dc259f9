import FobLinux
import FobOTP
import FobSession
import FobVault

/// Checks PINs and fingers, counts the misses, and keeps the wrapped key of a vault that locked by itself.
///
/// Only the passphrase makes a new gate, so nothing else gives back the tries once they are used up.
struct QuickUnlockGate {
    enum Attempt {
        case pin(WrappingSeed)
        case finger(matches: Bool)
    }

    private struct WrappedKey {
        let forPIN: Secret?
        /// A finger gives no secret, so its seed has to be kept here too. Only the agent's check protects this copy.
        let forFinger: (seed: WrappingSeed, box: Secret)?
        /// The time is on the clock of `WallClock.uptime`, which continues during a suspend.
        let deadline: Double
    }

    let keyID: [UInt8]
    private let choices: QuickUnlock
    private(set) var triesLeft = QuickUnlock.tryLimit
    private var wrapped: WrappedKey?

    init(_ choices: QuickUnlock, keyID: [UInt8]) {
        self.choices = choices
        self.keyID = keyID
    }

    /// The time left in which to reopen, or `nil` if no key is wrapped.
    var secondsLeft: Double? { wrapped.map { $0.deadline - WallClock.uptime } }

    func status(isLocked: Bool) -> QuickUnlockStatus {
        var status = QuickUnlockStatus()
        status.keyID = keyID
        status.pin = choices.pin?.derivation
        status.hasFingerprint = choices.usesFingerprint
        status.triesLeft = triesLeft
        status.isLocked = isLocked
        status.reopenSeconds =
            isLocked ? UInt64(max(0, secondsLeft ?? 0).rounded(.up)) : choices.reopenSeconds
        return status
    }

    /// Keeps the key for reopening, if the user chose that.
    mutating func wrap(_ key: DataKey, lockedAt lockTime: Double, notPast limit: Double?) {
        guard choices.reopenSeconds > 0, triesLeft > 0 else { return }
        let seed = choices.usesFingerprint ? WrappingSeed.random() : nil
        wrapped = WrappedKey(
            forPIN: choices.pin.flatMap { key.wrapped(for: $0.publicKey) },
            forFinger: seed.flatMap { seed in key.wrapped(for: seed.publicKey).map { (seed, $0) } },
            deadline: min(lockTime + Double(choices.reopenSeconds), limit ?? .infinity))
    }

    mutating func forgetKey() { wrapped = nil }

    func accepts(_ attempt: Attempt) -> Bool {
        switch attempt {
        case .pin: triesLeft > 0 && choices.pin != nil
        case .finger: triesLeft > 0 && choices.usesFingerprint
        }
    }

    /// Counts an attempt, and returns whether it matched.
    mutating func check(_ attempt: Attempt) -> Bool {
        let matches =
            switch attempt {
            case .pin(let seed): seed.publicKey == choices.pin?.publicKey
            case .finger(let matches): matches
            }
        triesLeft = matches ? QuickUnlock.tryLimit : triesLeft - 1
        if triesLeft == 0 { forgetKey() }
        return matches
    }

    /// Takes out the key, after an attempt that matched.
    mutating func unwrap(after attempt: Attempt) -> DataKey? {
        defer { forgetKey() }
        switch attempt {
        case .pin(let seed): return wrapped?.forPIN.flatMap(seed.unwrap)
        case .finger: return wrapped?.forFinger.flatMap { $0.seed.unwrap($0.box) }
        }
    }
}
