import FobLinux
import FobSession
import FobText
import FobVault

/// Sync that the user asks for. Unlike automatic sync, it waits for the folder and throws its errors.
extension Session {
    package func syncFolder() throws -> SyncFolder {
        if device.syncFolder == nil, device.hasLostSyncFolder { _ = try unlock(restartingIdleTimer: false) }
        guard let path = device.syncFolder else {
            throw Failure(
                "Sync is not set up here.", remedy: SyncRemedy.setUpOrJoin,
                details: isOnOneDisk ? [Self.oneDiskWarning] : []
            )
        }
        return SyncFolder(path)
    }

    package func syncNow() throws -> SyncFolderStatus {
        let folder = try syncFolder()
        return try sync(unlock(restartingIdleTimer: false), with: folder)
    }

    /// Starts publishing the open vault into a folder, which is made if need be.
    package func setUpSync(in path: Path) throws {
        let folder = try validatedSyncFolder(path)
        let vault = try unlock()
        try folder.path.makeFolder()
        let folderStatus = try vault.status(of: folder)
        let holdsOtherVault = folderStatus.files.contains { $0.state == .foreign }
        guard folderStatus.holdsThisVault || !holdsOtherVault else {
            throw Failure(
                "\(path) already holds another vault.", code: .syncFolderOfOtherVault,
                remedy: SyncRemedy.joinOrChooseAnotherFolder
            )
        }
        try sync(vault, with: folder, isSettingUp: true)
    }

    /// Joins the vault that is synced in a folder, keeping any accounts that are here.
    ///
    /// - Parameter given: The folder's passphrase, if it is not to be asked for.
    /// - Returns: Whether the folder's passphrase and recovery code have replaced this computer's.
    package func joinSync(in path: Path, passphrase given: Passphrase?) throws -> Bool {
        let folder = try validatedSyncFolder(path)
        let copies = try folder.copies(except: store.path).filter { $0.header != nil }
        guard !copies.isEmpty else {
            throw folder.noVaultFailure(remedy: SyncRemedy.setUpOnFirstComputer)
        }
        var ownVault: Vault?
        var candidates = copies
        if !store.isNew {
            let vault = try unlock()
            let folderStatus = try vault.status(of: folder)
            // If sync was set up on both computers, the folder holds two vaults, and each computer is the
            // only user of its own. It may then join the other vault.
            let isAlone = !folderStatus.files.contains { !$0.isThisDevice && $0.state == .current }
            let wanted: [SyncFolderStatus.State] = isAlone ? [.newer, .forked, .foreign] : [.newer, .forked]
            candidates = folderStatus.files.filter { wanted.contains($0.state) }.map(\.vaultCopy)
            if candidates.isEmpty, folderStatus.holdsThisVault {
                try sync(vault, with: folder)
                return false
            }
            // Whoever has the folder's passphrase gets every secret, so an unlocked vault is not enough.
            let authenticated = try authenticate().vault
            ownVault = authenticated
            let hasFollowedNewKey = authenticated.key != vault.key
            if hasFollowedNewKey {
                try sync(authenticated, with: folder)
                return true
            }
        }

        func join(_ passphrase: Passphrase) throws -> Vault? {
            if let ownVault { return try ownVault.joining(candidates, passphrase: passphrase) }
            return try store.create(joining: candidates, passphrase: passphrase)
        }
        let found = try given.flatMap { passphrase in try join(passphrase).map { ($0, passphrase) } }
        guard
            let (vault, passphrase) = try found
                ?? withPassphrase(asking: "Passphrase of the synced vault", join)
        else {
            throw Failure(
                "Wrong passphrase for the synced vault.", code: .wrongPassphrase,
                remedy: SyncRemedy.giveOtherComputersPassphrase)
        }
        verifiedPassphrase = passphrase
        adopt(vault)
        // From here on the join is saved, whatever becomes of the rest.
        do {
            try DeviceState.update(in: store.folder) { $0.syncFolder = folder.path }
            try sync(vault, with: folder)
        } catch {
            throw Failure(
                "This computer has joined, and the synced vault's passphrase applies here, but it has not synced yet. \(error)",
                code: .doneInPart)
        }
        return true
    }

    package func stopSync() throws {
        // These throw if sync is not set up, or if the vault cannot be unlocked.
        _ = try syncFolder()
        _ = try unlock()
        try DeviceState.update(in: store.folder) { $0.syncFolder = nil }
        try store.forgetHavingSynced()
    }

    @discardableResult
    func sync(_ vault: Vault, with folder: SyncFolder, isSettingUp: Bool = false) throws -> SyncFolderStatus {
        let folderStatus = try vault.sync(
            with: folder, as: ThisProcess.hostName, isThorough: true, isSettingUp: isSettingUp)
        guard folderStatus.holdsThisVault || isSettingUp else {
            throw Failure(folder.absenceMessage, code: .syncFolderAbsent)
        }
        try DeviceState.update(in: store.folder) { $0.syncFolder = folder.path }
        opened = (vault, store.path.status)
        guard folderStatus.isPaused else { return folderStatus }
        let followed = try followPassphraseChange(of: vault, in: folder)
        try checkNotPaused(followed)
        return try sync(followed, with: folder, isSettingUp: isSettingUp)
    }

    private func validatedSyncFolder(_ path: Path) throws -> SyncFolder {
        let folder = path.resolved
        guard path.isAbsent || path.isFolder, !path.description.isEmpty else {
            throw Failure("\(path) is not a folder.", remedy: FolderRemedy.giveSyncedFolder)
        }
        guard folder != store.folder.resolved, folder != store.backups.folder.resolved else {
            throw Failure(
                "Fob's own folder must not be synced.", remedy: FolderRemedy.chooseSyncedFolder)
        }
        return SyncFolder(folder)
    }
}
