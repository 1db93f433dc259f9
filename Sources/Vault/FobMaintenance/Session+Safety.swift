import FobAccounts
import FobLinux
import FobSession
import FobText
import FobVault

private typealias Check = Diagnostic.Check

/// Checks whether the vault's secrets would survive the loss of the vault file, or of its disk.
/// The doctor, the sync status and the app all use these checks.
extension Session {
    static let oneDiskWarning = Message("Your accounts are only on this disk. If it fails, they are lost.")
        .suggesting(MaintenanceRemedy.syncOrSaveCopy)

    /// Brings the backups and the sync folder up to date, as an unlock does, and then reports the remaining
    /// risks.
    package func checkSafety() throws -> [Diagnostic] {
        guard let vault = opened?.vault else { return [] }
        vault.finishPendingWork()
        restoreSyncFolder(of: vault)
        // If syncing fails, the diagnostics give the reason.
        _ = try? store.syncFolder().map { try vault.sync(with: $0, as: ThisProcess.hostName) }
        opened = (vault, store.path.status)
        if let outOfDate = try outOfDateDiagnostic(of: vault) { return [outOfDate] }
        return try riskDiagnostics(of: vault)
    }

    /// Each risk of losing a secret, given a status of the sync folder that the caller has already read.
    ///
    /// - Parameter includingFolderProblems: False for a caller that shows the status's own problems itself.
    package func safetyDiagnostics(
        of vault: Vault, folderStatus: SyncFolderStatus?, includingFolderProblems: Bool = true
    ) throws -> [Diagnostic] {
        if let outOfDate = try outOfDateDiagnostic(of: vault) { return [outOfDate] }
        let problems = includingFolderProblems ? folderProblems(in: folderStatus) : []
        return try problems + risksBesidesFolderProblems(of: vault, folderStatus: folderStatus)
    }

    /// Each risk of losing a secret, for a vault that is known to be up to date.
    func riskDiagnostics(of vault: Vault) throws -> [Diagnostic] {
        do {
            let folderStatus = try syncFolderStatus(vault)
            return try folderProblems(in: folderStatus)
                + risksBesidesFolderProblems(of: vault, folderStatus: folderStatus)
        } catch let error where device.syncFolder != nil && !(error is UnreadableVault) {
            return try [Diagnostic(Check.sync, .warning, "The sync folder was not checked. \(error)")]
                + risksBesidesFolderProblems(of: vault, folderStatus: nil)
        }
    }

    func outOfDateDiagnostic(of vault: Vault) throws -> Diagnostic? {
        do {
            try vault.checkIsUpToDate()
            return nil
        } catch let failure as Failure where failure.isAboutStaleKey {
            return Diagnostic(Check.vault, .problem, failure.message)
        }
    }

    var isOnOneDisk: Bool { !store.isNew && device.syncFolder == nil && !device.hasSavedCopyElsewhere }

    func isOnAnotherDisk(_ path: Path) -> Bool {
        guard let status = path.status else { return false }
        return status.fileSystem != store.path.status?.fileSystem
    }

    private func folderProblems(in folderStatus: SyncFolderStatus?) -> [Diagnostic] {
        guard let folderStatus, let folder = store.syncFolder() else { return [] }
        return folderStatus.problemMessages(in: folder).map { Diagnostic(Check.sync, .warning, $0) }
    }

    private func risksBesidesFolderProblems(of vault: Vault, folderStatus: SyncFolderStatus?) throws
        -> [Diagnostic]
    {
        var diagnostics: [Diagnostic] = []
        if let warning = folderStatus?.inactivityWarning(at: store.clock.now) {
            diagnostics.append(Diagnostic(Check.sync, .warning, warning))
        }
        if try !vault.isBackedUp() {
            diagnostics.append(staleBackupsDiagnostic(areChangesSynced: folderStatus?.hasAllChanges ?? false))
        }
        let records = try vault.records()
        let hasSecrets = !records.accounts.all.isEmpty || !records.allPasskeys.isEmpty
        if hasSecrets, let warning = singleDiskWarning(folderStatus: folderStatus) {
            diagnostics.append(Diagnostic(Check.copies, .warning, warning))
        }
        if let notice = records.heldRecords.purgeNotice {
            diagnostics.append(Diagnostic(Check.purged, .warning, notice))
        }
        return diagnostics
    }

    private func staleBackupsDiagnostic(areChangesSynced: Bool) -> Diagnostic {
        let remedy = SafetyRemedy.checkBackupFolder(store.backups.folder)
        return areChangesSynced
            ? Diagnostic(Check.backups, .warning, "The latest changes are in no backup.", remedy: remedy)
            : Diagnostic(
                Check.backups, .problem,
                "The latest changes are in the vault alone, and in no backup.", remedy: remedy)
    }

    private func singleDiskWarning(folderStatus: SyncFolderStatus?) -> Message? {
        if isOnOneDisk { return Self.oneDiskWarning }
        guard let folderStatus, folderStatus.holdsThisVault, let folder = device.syncFolder else {
            return nil
        }
        let hasOtherComputer = folderStatus.files.contains { !$0.isThisDevice && $0.lastSeen != nil }
        if hasOtherComputer || device.hasSavedCopyElsewhere || isOnAnotherDisk(folder) { return nil }
        return
            Message(
                "Your accounts may be only on this disk: \(folder) is on it, and no other computer has joined."
            ).suggesting(SafetyRemedy.checkSyncProgram)
    }
}
