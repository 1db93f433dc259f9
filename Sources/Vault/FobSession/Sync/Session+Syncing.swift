import FobLinux
import FobText
import FobVault

/// Syncing that happens by itself. It never fails a command, and holds one up only briefly.
extension Session {
    /// The sync folder as it is now. It throws if the folder hangs.
    package func syncFolderStatus(_ vault: Vault) throws -> SyncFolderStatus? {
        try store.syncFolder().map(vault.status)
    }

    /// Merges and publishes if the vault has changed since it last did.
    package func syncIfChanged() {
        guard let (vault, status) = opened, store.path.status != status, let folder = store.syncFolder()
        else {
            return
        }
        do {
            let survey = try vault.sync(with: folder, as: ThisProcess.hostName)
            // Reading is quiet about an absent USB stick, but a change that stays here is worth a word.
            let isAfterChange = status != nil
            if isAfterChange, survey.isForked {
                store.warn(
                    Message("Not every computer gets this change: two of them changed the passphrase.")
                        .suggesting(SyncRemedy.seeStatus)
                )
            }
            if isAfterChange, !survey.holdsThisVault {
                store.warn("Not synced yet. \(folder.absenceMessage)")
            }
        } catch {
            store.warn("Not synced. \(error)")
        }
        opened = (vault, store.path.status)
    }

    /// Sync must not end silently because `device.json` was lost or damaged.
    package func restoreSyncFolder(of vault: Vault) {
        let device = device
        guard device.syncFolder == nil, device.hasLostSyncFolder, let folder = try? vault.lastSyncFolder()
        else {
            return
        }
        let trouble = "This computer's settings (device.json) were lost or damaged."
        do {
            try DeviceState.update(in: store.folder) { $0.syncFolder = folder }
            store.warn(
                Message("\(trouble) It syncs through \(folder) again.").suggesting(
                    SyncRemedy.checkOtherSettings))
        } catch {
            store.warn("\(trouble) Sync has stopped. \(error)")
        }
    }

    /// Opens the vault with a passphrase that was set on another computer, if `passphrase` is one.
    func unlockFromSyncFolder(with passphrase: Passphrase) throws -> Vault? {
        guard let vault = try store.unlock(following: members(of: store.syncFolder()), passphrase: passphrase)
        else { return nil }
        store.warn("That is the passphrase that was set on another computer. It now holds here too.")
        return vault
    }

    /// The open vault: after taking the new key, if another computer has changed it and the user has the passphrase.
    package func followPassphraseChange(of vault: Vault, in folder: SyncFolder?) throws -> Vault {
        guard folder != nil, !hasDeclinedNewPassphrase else { return vault }
        let successors = try vault.successors()
        guard !successors.isEmpty else { return vault }
        let newer = members(of: folder).filter { $0.header?.follows(vault.key, orOneOf: successors) == true }
        let question =
            "The passphrase or recovery code was changed on another computer. Passphrase"
        guard !newer.isEmpty, passphraseFile != nil || prompter != nil,
            let (joined, passphrase) = try withPassphrase(
                asking: question, isSkippable: true, { try vault.joining(newer, passphrase: $0) })
        else {
            hasDeclinedNewPassphrase = true
            store.warn(SyncFolderStatus.pauseMessage)
            return vault
        }
        verifiedPassphrase = passphrase
        adopt(joined)
        syncIfChanged()
        offerRecoveryCodeIfNeeded()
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
            throw Failure(
                "That needs the passphrase that was set on the other computer.",
                code: .syncPaused, remedy: SyncRemedy.giveNewPassphrase)
        }
    }

    private func members(of folder: SyncFolder?) -> [VaultCopy] {
        (try? folder?.copies(except: store.path)) ?? []
    }
}
