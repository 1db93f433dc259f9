import FobAccounts
import FobLinux
import FobSession
import FobText
import FobVault

/// Whether what is in the vault would outlast the vault, or its disk. `doctor`, `sync status` and the app all ask here.
extension Session {
    static let oneDiskWarning =
        "Nothing has left this disk: if it fails, your accounts go with it. Set up sync, or save a copy on another disk with 'fob backups save'."

    /// Does what an unlock does besides opening the vault, and then says how a secret could still be lost.
    package func checkSafety() throws -> [Diagnostic] {
        guard let vault = opened?.vault else { return [] }
        vault.finishPendingWork()
        restoreSyncFolder(of: vault)
        // The findings say what keeps this from working.
        _ = try? store.syncFolder().map { try vault.sync(with: $0, as: ThisProcess.hostName) }
        opened = (vault, store.path.status)
        return try safetyDiagnostics(of: vault)
    }

    /// Each way in which a secret could be lost as things stand. Those of the sync folder are under the check `sync`.
    package func safetyDiagnostics(of vault: Vault) throws -> [Diagnostic] {
        do {
            return try safetyDiagnostics(of: vault, folderStatus: syncFolderStatus(vault))
        } catch let error where device.syncFolder != nil && !(error is UnreadableVault) {
            return try [Diagnostic("sync", .warning, "The sync folder was not checked. \(error)")]
                + safetyDiagnostics(of: vault, folderStatus: nil)
        }
    }

    package func safetyDiagnostics(of vault: Vault, folderStatus survey: SyncFolderStatus?) throws
        -> [Diagnostic]
    {
        if let finding = try outOfDateDiagnostic(of: vault) { return [finding] }
        var findings: [Diagnostic] = []
        if let survey, let folder = store.syncFolder() {
            let messages =
                survey.problems(in: folder)
                + [survey.inactivityWarning(at: store.clock.now)].compactMap(\.self)
            findings += messages.map { Diagnostic("sync", .warning, Message($0)) }
        }
        if try !vault.isBackedUp() {
            let advice = "Check that \(store.backups.folder) can be written, and has room."
            findings.append(
                survey?.hasAllChanges == true
                    ? Diagnostic("backups", .warning, "The latest changes are in no backup. \(advice)")
                    : Diagnostic(
                        "backups", .problem,
                        "The latest changes are in the vault alone, and in no backup. \(advice)"))
        }
        let records = try vault.records()
        let hasSecrets = !records.accounts.all.isEmpty || !records.allPasskeys.isEmpty
        if hasSecrets, isOnOneDisk {
            findings.append(Diagnostic("copies", .warning, Message(Self.oneDiskWarning)))
        } else if hasSecrets, let survey, let folder = device.syncFolder,
            hasOnlyLocalFolder(survey, at: folder)
        {
            findings.append(
                Diagnostic(
                    "copies", .warning,
                    "Nothing may have left this disk: \(folder) is on it, and no other computer has joined. Check that your sync program carries that folder."
                ))
        }
        if let notice = records.heldRecords.notice {
            findings.append(Diagnostic("purged", .warning, Message(notice)))
        }
        return findings
    }

    func outOfDateDiagnostic(of vault: Vault) throws -> Diagnostic? {
        do {
            try vault.checkIsUpToDate()
            return nil
        } catch let failure as Failure where failure.category == .locked {
            return Diagnostic("vault", .problem, failure.message)
        }
    }

    var isOnOneDisk: Bool { !store.isNew && device.syncFolder == nil && !device.hasSavedCopyElsewhere }

    func isOnAnotherDisk(_ path: Path) -> Bool {
        path.status.map { $0.fileSystem != store.path.status?.fileSystem } ?? false
    }

    private func hasOnlyLocalFolder(_ survey: SyncFolderStatus, at folder: Path) -> Bool {
        let isAlone =
            survey.holdsThisVault && !survey.files.contains { !$0.isThisDevice && $0.lastSeen != nil }
        return isAlone && !device.hasSavedCopyElsewhere && !isOnAnotherDisk(folder)
    }
}
