import FobAccounts
import FobLinux
import FobSession
import FobText
import FobVault

private typealias Check = Diagnostic.Check

/// A vault that the doctor was able to unlock, and all that it holds.
private struct OpenedVault {
    let vault: Vault
    let records: Records
}

extension Session {
    /// Checks the vault and every backup, byte for byte. It changes no more than any unlock does.
    package func vaultDiagnostics() throws -> [Diagnostic] {
        var diagnostics = deviceFileDiagnostics
        var opened: OpenedVault?
        do {
            _ = try store.read(.whole)
            if canUnlock {
                let vault = try unlock()
                // The other checks would describe the stale vault, and not the one that the user should have.
                if let outOfDate = try outOfDateDiagnostic(of: vault) { return diagnostics + [outOfDate] }
                let records = try vault.records()
                opened = OpenedVault(vault: vault, records: records)
                diagnostics += contentDiagnostics(records)
            } else {
                diagnostics.append(
                    Diagnostic(
                        Check.vault, .warning,
                        "\(store.path) passes its checksum; with no passphrase it was not opened."))
            }
        } catch let error as UnreadableVault {
            diagnostics.append(Diagnostic(Check.vault, .problem, error.failure.message))
        }
        guard !store.isNew else { return diagnostics }
        return try diagnostics + copyDiagnostics(of: opened)
    }

    /// A warning if the running agent is of another release, as it is after an upgrade.
    package var agentDiagnostics: [Diagnostic] {
        guard let release = agentVersion, release != Release.version else { return [] }
        return [
            Diagnostic(
                Check.agent, .warning,
                "The agent is from release \(release.escapingControlCharacters), and still works.",
                remedy: MaintenanceRemedy.restartAgent)
        ]
    }

    package var passphraseFileDiagnostics: [Diagnostic] {
        guard let status = passphraseFile?.status, status.isFile, !status.isPrivate else { return [] }
        return [
            Diagnostic(
                Check.files, .warning, "Other users can read FOB_PASSPHRASE_FILE.",
                remedy: MaintenanceRemedy.makeFilePrivate)
        ]
    }

    private var deviceFileDiagnostics: [Diagnostic] {
        guard let file = DeviceState.damagedFile(in: store.folder) else { return [] }
        return [
            Diagnostic(
                Check.files, .problem,
                Message("\(file) was damaged, so this computer's settings are the defaults.").suggesting(
                    SafetyRemedy.deleteIfDamagedAgain),
                remedy: MaintenanceRemedy.checkSettingsAndSync)
        ]
    }

    private func contentDiagnostics(_ records: Records) -> [Diagnostic] {
        let accounts = records.accounts
        let counts = accountAndPasskeyCounts(
            accounts: accounts.active.count, passkeys: records.passkeys.count)
        let trashCount = records.trashItems.count.withThousandsSeparators
        var diagnostics = [
            Diagnostic(Check.vault, .ok, "\(store.path) is intact: \(counts), \(trashCount) in the trash.")
        ]
        if let notice = accounts.unreadableNotice {
            diagnostics.append(Diagnostic(Check.accounts, .problem, notice))
        }
        return diagnostics + [recoveryDiagnostic(records.recoveryMethods)]
    }

    private func recoveryDiagnostic(_ codes: [UnlockMethod]) -> Diagnostic {
        guard !codes.isEmpty else {
            return Diagnostic(
                Check.recovery, .warning, "There is no recovery code.", remedy: VaultRemedy.issueRecoveryCode)
        }
        let issueTimes = codes.map { $0.issueTime ?? $0.id.short }.formattedAsList(.and)
        let message: Message = plural(
            codes.count, one: "The vault opens with the recovery code issued \(issueTimes).",
            other: "The vault opens with the recovery codes issued \(issueTimes).")
        return Diagnostic(Check.recovery, .ok, message, remedy: MaintenanceRemedy.tryRecoveryCode)
    }

    /// The checks of the sync folder, the backups and the files' permissions.
    ///
    /// - Parameter opened: A vault that is known to be up to date, or `nil` if it could not be unlocked.
    private func copyDiagnostics(of opened: OpenedVault?) throws -> [Diagnostic] {
        let backups: [Backup]
        do {
            backups = try store.backups.all()
        } catch {
            return [Diagnostic(Check.backups, .problem, "\(error)")]
        }
        let risks = try opened.map { try riskDiagnostics(of: $0.vault) } ?? []
        var diagnostics = risks
        if let folder = device.syncFolder, !risks.contains(where: { $0.check == Check.sync }) {
            diagnostics.append(
                opened == nil
                    ? Diagnostic(Check.sync, .warning, "With no passphrase, \(folder) was not checked.")
                    : Diagnostic(Check.sync, .ok, "Syncing through \(folder)."))
        }
        // Backups that lack the latest changes are not called good, however intact they are.
        let areBackupsBehind = risks.contains { $0.check == Check.backups }
        diagnostics += backupDiagnostics(backups, of: opened).filter { !areBackupsBehind || $0.status != .ok }
        return diagnostics + fileDiagnostics(backups)
    }

    private func backupDiagnostics(_ backups: [Backup], of opened: OpenedVault?) -> [Diagnostic] {
        guard let newest = backups.first else {
            return [
                Diagnostic(
                    Check.backups, .warning, "There is no backup. The next change to the vault makes one.")
            ]
        }
        let problems = backups.compactMap { problem(with: $0, of: opened) }
        guard problems.isEmpty else { return problems }
        let time = TimeFormat.dateAndTime(newest.time)
        let summary: Message = plural(
            backups.count, one: "1 backup, intact; it is from \(time).",
            other: "\(backups.count.withThousandsSeparators) backups, all intact; the newest is from \(time)."
        )
        return [Diagnostic(Check.backups, .ok, summary)]
    }

    private func problem(with backup: Backup, of opened: OpenedVault?) -> Diagnostic? {
        do {
            let file = try VaultFile(path: backup.path)
            if let opened { _ = try file.records(key: opened.vault.key) }
            return nil
        } catch VaultError.otherKey {
            if let opened, let header = VaultCopy(backup.path).header,
                opened.records.key(for: header, current: opened.vault.key) != nil
            {
                return Diagnostic(
                    Check.backups, .problem,
                    "\(backup.path) still opens with an old passphrase.",
                    remedy: SafetyRemedy.checkFolderOrDeleteBackup
                )
            }
            return Diagnostic(
                Check.backups, .warning, "\(backup.path) is encrypted with another key.",
                remedy: MaintenanceRemedy.restoreAccounts(backupName: backup.name))
        } catch {
            let explanation = VaultFileProblem(error).explanation(forFile: backup.path.description)
            return Diagnostic(Check.backups, .problem, "\(explanation) Delete it, and check the disk.")
        }
    }

    private func fileDiagnostics(_ backups: [Backup]) -> [Diagnostic] {
        var diagnostics: [Diagnostic] = []
        for path in [store.path] + backups.map(\.path) {
            guard let status = path.status, !status.isPrivate else { continue }
            diagnostics.append(
                Diagnostic(
                    Check.files, .warning, "Other users can read or change \(path).",
                    remedy: MaintenanceRemedy.makeFilePrivate))
        }
        for path in store.damagedVaults {
            diagnostics.append(
                Diagnostic(
                    Check.files, .warning, "\(path) is a damaged vault.",
                    remedy: VaultFileRemedy.deleteUnlessNeeded)
            )
        }
        guard diagnostics.isEmpty else { return diagnostics }
        return [Diagnostic(Check.files, .ok, "Only you can read the vault and its backups.")]
    }
}
