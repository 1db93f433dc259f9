import FobLinux
import FobText

/// Changes of the ways in. Whoever knew the old passphrase or a revoked slot may know the data key, so that changes too.
extension Vault {
    package func changingPassphrase(to passphrase: Passphrase) throws -> Vault {
        let isUnchanged = { try store.read(.header).header.dataKey(passphrase: passphrase) != nil }
        return try rekeyed(under: passphrase) { records in
            if try !records.successors(of: key).isEmpty && isUnchanged() { throw Self.replacedPassphrase }
        }
    }

    /// Makes `code` the recovery code in place of the old one. `passphrase` is the current one.
    package func replacingRecoveryCode(with code: RecoveryCode, passphrase: Passphrase) throws -> Vault {
        try rekeyed(under: passphrase, isSamePassphrase: true) {
            $0.setRecoveryCode(code, at: store.clock.now)
        }
    }

    /// Closes one way into the vault. `passphrase` is the current one.
    package func removing(_ slot: UnlockMethod, passphrase: Passphrase) throws -> Vault {
        try rekeyed(under: passphrase, isSamePassphrase: true) { $0.remove(slot) }
    }

    /// Adds a recovery code beside any that there are. It revokes nothing, so the key stays.
    package func addRecoveryCode(_ code: RecoveryCode) throws {
        try update { $0.addRecoveryCode(code, at: store.clock.now) }
    }

    /// A new key under a passphrase that was replaced would let its thief back in.
    static let replacedPassphrase = Failure(
        "That passphrase has been replaced on another computer. Choose a different one.",
        code: .passphraseReplaced)

    private func rekeyed(
        under passphrase: Passphrase, isSamePassphrase: Bool = false, change: (inout Records) throws -> Void
    ) throws -> Vault {
        let snapshot = try snapshot()
        let keys = try VaultKeys(vaultID: snapshot.keys.vaultID, passphrase: passphrase, cost: store.cost)
        let survey = folderStatusBeforeWriting(from: snapshot, for: .changes)
        try write(reusing: snapshot, under: keys) {
            survey?.merge(into: &$0)
        } changing: { records in
            try change(&records)
            // The passphrase may be one that was replaced elsewhere, so the new key is paused as the old one was.
            if isSamePassphrase { records.setSuccessors(Set(records.successors(of: key)), of: keys.dataKey) }
        }
        return Vault(store: store, key: keys.dataKey)
    }
}
