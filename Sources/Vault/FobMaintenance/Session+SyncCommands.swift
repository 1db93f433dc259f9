import FobLinux
import FobSession
import FobText
import FobVault

/// Syncing that the user asks for, which waits for the folder and fails aloud.
extension Session {
    package func syncFolder() throws -> SyncFolder {
        if device.syncFolder == nil, device.hasLostSyncFolder { _ = try unlock(asUse: false) }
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
        return try sync(unlock(asUse: false), with: folder)
    }

    /// Starts publishing the open vault into a folder, which is made if need be.
    package func setUpSync(in path: Path) throws {
        let folder = try checked(path)
        let vault = try unlock()
        try folder.path.makeFolder()
        let survey = try vault.status(of: folder)
        guard survey.holdsThisVault || !survey.files.contains(where: { $0.state == .foreign }) else {
            throw Failure(
                "\(path) already holds another vault.", code: .syncFolderOfOtherVault,
                remedy: SyncRemedy.joinOrChooseAnotherFolder
            )
        }
        try sync(vault, with: folder, isSetUp: true)
    }

    /// Joins the vault that is synced in a folder, keeping any accounts that are here.
    ///
    /// - Parameter given: The folder's passphrase, if it is not to be asked for.
    /// - Returns: Whether the folder's passphrase and recovery code now hold in the place of this computer's.
    package func joinSync(in path: Path, passphrase given: Passphrase?) throws -> Bool {
        let folder = try checked(path)
        let members = try folder.copies(except: store.path).filter { $0.header != nil }
        guard !members.isEmpty else {
            throw folder.noVaultFailure(remedy: SyncRemedy.setUpOnFirstComputer)
        }
        var (own, candidates): (Vault?, _) = (nil, members)
        if !store.isNew {
            let vault = try unlock()
            let survey = try vault.status(of: folder)
            // Setting up on both computers leaves each alone beside the other's vault.
            let isAlone = !survey.files.contains { !$0.isThisDevice && $0.state == .current }
            let wanted: [SyncFolderStatus.State] = isAlone ? [.newer, .forked, .foreign] : [.newer, .forked]
            (own, candidates) = (vault, survey.files.filter { wanted.contains($0.state) }.map(\.vaultCopy))
            if candidates.isEmpty, survey.holdsThisVault {
                try sync(vault, with: folder)
                return false
            }
            // Whoever has the folder's passphrase gets every secret, so an unlocked vault is not enough.
            own = try authenticate().vault
            if let own, own.key != vault.key {
                try sync(own, with: folder)
                return true
            }
        }

        func join(_ passphrase: Passphrase) throws -> Vault? {
            try own.map { try $0.joining(candidates, passphrase: passphrase) }
                ?? store.create(joining: candidates, passphrase: passphrase)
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
                "This computer has joined, and the synced vault's passphrase holds here, but it has not synced yet. \(error)",
                code: .doneInPart)
        }
        return true
    }

    package func stopSync() throws {
        _ = try (syncFolder(), unlock())
        try DeviceState.update(in: store.folder) { $0.syncFolder = nil }
        try store.forgetHavingSynced()
    }

    @discardableResult
    func sync(_ vault: Vault, with folder: SyncFolder, isSetUp: Bool = false) throws -> SyncFolderStatus {
        let survey = try vault.sync(
            with: folder, as: ThisProcess.hostName, isThorough: true, isSetUp: isSetUp)
        guard survey.holdsThisVault || isSetUp else {
            throw Failure(folder.absenceMessage, code: .syncFolderAbsent)
        }
        try DeviceState.update(in: store.folder) { $0.syncFolder = folder.path }
        opened = (vault, store.path.status)
        guard survey.isPaused else { return survey }
        let followed = try followPassphraseChange(of: vault, in: folder)
        try checkNotPaused(followed)
        return try sync(followed, with: folder, isSetUp: isSetUp)
    }

    private func checked(_ path: Path) throws -> SyncFolder {
        let (folder, home) = (path.resolved, store.folder.resolved)
        guard path.isAbsent || path.isFolder, !path.description.isEmpty else {
            throw Failure("\(path) is not a folder. Give the folder that is synced.")
        }
        guard folder != home, folder != store.backups.folder.resolved else {
            throw Failure(
                "Fob's own folder must not be synced. Choose a folder that your sync program carries.")
        }
        return SyncFolder(folder)
    }
}
