import FobLinux
import FobText

/// Changes to the passphrase and the other unlock methods.
///
/// Whoever knew the old passphrase or had a revoked method may also know the data key, so the data key
/// changes too.
extension Vault {
    package func changingPassphrase(to passphrase: Passphrase) throws -> Vault {
        try rekeyed(under: passphrase) { records in
            let wasKeyReplacedElsewhere = !records.successors(of: key).isEmpty
            if wasKeyReplacedElsewhere, try store.isCurrentPassphrase(passphrase) {
                throw Self.replacedPassphrase
            }
        }
    }

    /// Replaces the recovery code with `code`. `passphrase` must be the current passphrase.
    package func replacingRecoveryCode(with code: RecoveryCode, passphrase: Passphrase) throws -> Vault {
        try rekeyed(under: passphrase, isSamePassphrase: true) {
            $0.setRecoveryCode(code, at: store.clock.now)
        }
    }

    /// Removes an unlock method. `passphrase` must be the current passphrase.
    package func removing(_ method: UnlockMethod, passphrase: Passphrase) throws -> Vault {
        try rekeyed(under: passphrase, isSamePassphrase: true) { $0.revokeWithoutReplacement(method) }
    }

    /// Adds a recovery code to the existing ones. Nothing is revoked, so the data key does not change.
    package func addRecoveryCode(_ code: RecoveryCode) throws {
        try update { $0.addRecoveryCode(code, at: store.clock.now) }
    }

    /// A new key must not be wrapped under a replaced passphrase, or whoever stole that passphrase could
    /// unlock the vault again.
    static let replacedPassphrase = Failure(
        "That passphrase has been replaced on another computer.",
        code: .passphraseReplaced, remedy: PassphraseRemedy.chooseDifferent)

    private func rekeyed(
        under passphrase: Passphrase, isSamePassphrase: Bool = false, change: (inout Records) throws -> Void
    ) throws -> Vault {
        let snapshot = try snapshot()
        let keys = try VaultKeys(vaultID: snapshot.keys.vaultID, passphrase: passphrase, cost: store.cost)
        let folderStatus = folderStatusBeforeWriting(from: snapshot, for: .changes)
        try write(reusing: snapshot, rekeyingTo: keys) {
            folderStatus?.merge(into: &$0)
        } changing: { records in
            try change(&records)
            // The passphrase may have been replaced on another computer. If that paused sync for the old key,
            // sync must stay paused for the new one.
            if isSamePassphrase { records.setSuccessors(Set(records.successors(of: key)), of: keys.dataKey) }
        }
        return Vault(store: store, key: keys.dataKey)
    }
}
