import FobLinux
import FobText
import FobVault

/// Names whichever are on, as the subject of a sentence.
private func subject(pin: Bool, fingerprint: Bool) -> String {
    pin && fingerprint ? "The PIN or a fingerprint" : pin ? "The PIN" : "A fingerprint"
}

extension QuickUnlock {
    /// What the user has chosen.
    package var summary: String {
        guard isOn else { return "There is no PIN on this computer, and the fingerprint is off." }
        let subject = subject(pin: pin != nil, fingerprint: usesFingerprint)
        guard reopenSeconds > 0 else {
            return "\(subject) verifies you while the vault is unlocked, but does not reopen it."
        }
        return
            "\(subject) verifies you, and reopens the vault for \(TimeFormat.duration(reopenSeconds)) after it locks by itself."
    }
}

extension QuickUnlockStatus {
    /// What works at this moment, or `nil` if there is nothing to say.
    package var summary: String? {
        guard triesLeft > 0 else {
            return "After \(QuickUnlock.tryLimit) misses, only the passphrase verifies you."
        }
        guard VerificationMethods(self) != .passphraseOnly else { return nil }
        let subject = subject(pin: pin != nil, fingerprint: hasFingerprint)
        let ability =
            isLocked
            ? "\(subject) reopens it for another \(TimeFormat.duration(reopenSeconds))."
            : "\(subject) verifies you."
        guard triesLeft < QuickUnlock.tryLimit else { return ability }
        return "\(ability) \(VerificationResult.outlook(triesLeft))"
    }
}
