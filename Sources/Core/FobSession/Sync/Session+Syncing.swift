import FobSupport
import FobVault

/// Syncing that happens by itself. It never fails a command, and holds one up only briefly.
extension Session {
    private static let patience = 3.0

    /// Merges and publishes if the vault has changed since it last did.
    func syncIfChanged() {
        guard let (vault, status) = opened, store.path.status != status, let folder = device.syncFolder else {
            return
        }
        do {
            let survey = try withPatience(of: Self.patience) {
                try vault.sync(with: SyncFolder(folder), as: ThisProcess.hostName)
            }
            if survey == nil {
                store.warn("The sync folder is slow to answer. Run 'fob sync' when it is back.")
            }
            if survey?.files.contains(where: { $0.state == .forked }) == true, status != nil {
                store.warn(
                    "Not every computer gets this change: two of them changed the passphrase. See 'fob sync status'."
                )
            }
            // Reading is quiet about an absent USB stick, but a change that stays here is worth a word.
            if survey?.holdsThisVault == false, status != nil {
                store.warn("Not synced yet. \(SyncSurvey.absence(of: folder))")
            }
        } catch {
            store.warn("Not synced. \(error)")
        }
        opened = (vault, store.path.status)
    }

    /// Opens the vault with a passphrase that was set on another computer, if `passphrase` is one.
    func unlockFromSyncFolder(with passphrase: Passphrase) throws -> Vault? {
        guard let vault = try store.unlock(following: members(of: device.syncFolder), passphrase: passphrase)
        else { return nil }
        store.warn("That is the passphrase that was set on another computer. It now holds here too.")
        return vault
    }

    /// The open vault: after taking the new key, if another computer has changed it and the user has the passphrase.
    func followPassphraseChange(of vault: Vault, in folder: Path?) throws -> Vault {
        guard folder != nil, !hasDeclinedNewPassphrase,
            try !vault.successors().isEmpty
        else { return vault }
        let newer = members(of: folder).filter { $0.header?.retires(vault.key) == true }
        let question =
            "The passphrase or recovery code was changed on another computer. Passphrase (Enter for later)"
        guard !newer.isEmpty, passphraseFile != nil || prompter != nil,
            let (joined, passphrase) = try withPassphrase(
                asking: question, { try vault.joining(newer, passphrase: $0) })
        else {
            hasDeclinedNewPassphrase = true
            store.warn(SyncSurvey.pause)
            return vault
        }
        known = passphrase
        carryOn(with: joined)
        syncIfChanged()
        // There may be a later change still.
        return try followPassphraseChange(of: joined, in: folder)
    }

    /// For a change of slots. While sync is paused, a new key under the old passphrase would let its thief back in.
    package func authenticateForNewKey() throws -> (vault: Vault, passphrase: Passphrase) {
        let result = try authenticate()
        try checkNotPaused(result.vault)
        return result
    }

    package func checkNotPaused(_ vault: Vault) throws {
        if device.syncFolder != nil, try !vault.successors().isEmpty {
            throw Failure("That needs the passphrase that was set on the other computer.", reason: .locked)
        }
    }

    private func members(of folder: Path?) -> [SyncFolder.Member] {
        folder.flatMap { folder in try? withPatience(of: Self.patience) { try SyncFolder(folder).members() } }
            ?? []
    }
}
