import FobVault

/// The ways to verify the user that work at this moment, besides the passphrase, which always does.
///
/// While the vault is locked, they are the ones that can reopen it.
package struct VerificationMethods: Equatable, Sendable {
    package private(set) var hasPIN = false
    package private(set) var hasFingerprint = false
    /// The misses that are left for both together.
    package private(set) var triesLeft = 0
    /// Whether they can reopen the vault, now or after its next automatic lock.
    package private(set) var canReopen = false

    package static let passphraseOnly = VerificationMethods()

    private init() {}

    package init(_ status: QuickUnlockStatus) {
        let isUsable = status.triesLeft > 0 && (!status.isLocked || status.reopenSeconds > 0)
        guard isUsable else { return }
        hasPIN = status.pin != nil
        hasFingerprint = status.hasFingerprint
        triesLeft = status.triesLeft
        canReopen = status.reopenSeconds > 0
    }

    /// The label of the one field in which the user types.
    package var fieldLabel: String { hasPIN ? "PIN or passphrase" : "Passphrase" }
}
