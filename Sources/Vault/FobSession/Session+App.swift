import FobLinux
import FobOTP
import FobVault

/// Support for an app, which stays open and makes a new session for each job.
extension Session {
    /// Continues with the key that an earlier session obtained.
    package func resume(with key: DataKey) {
        opened = (Vault(store: store, key: key), store.path.status)
    }

    package var unlockedKey: DataKey? { opened?.vault.key }

    package var hasChangedVault: Bool { opened.map { $0.status != store.path.status } ?? false }

    /// The folders to watch. One of them changes whenever the vault changes, locks or unlocks.
    package var foldersToWatch: [Path] {
        [store.folder, store.path.resolved.parent] + [agent?.socket.parent].compactMap(\.self)
    }

    /// Unlocks the vault, and lets the keyring be used again after a lock. Returns false if the passphrase is
    /// wrong.
    package func unlock(typed passphrase: Passphrase) throws -> Bool {
        guard try acceptIfCorrect(passphrase) else { return false }
        resumeKeyring()
        return true
    }

    /// Unlocks the vault with the text of a lock screen, which is the PIN or the passphrase.
    package func unlock(pinOrPassphrase typed: Secret) throws -> VerificationResult {
        let result = try verify(typed: typed)
        guard result == .verified else { return result }
        _ = try unlock()
        if hasVerifiedPassphrase { resumeKeyring() }
        return result
    }

    private func resumeKeyring() { if device.isKeyringSuspended { try? stayUnlocked(for: nil) } }
}
