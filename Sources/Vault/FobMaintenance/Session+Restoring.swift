import FobAccounts
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobVault

/// What a restore did.
package struct RestoreSummary: Sendable {
    package let accountCount: Int
    /// Accounts that were missing or in the trash.
    package let returnedCount: Int
    /// Accounts whose names, notes, tags or counter are now the backup's.
    package let changedCount: Int
    /// Accounts in the backup that have been purged since, and stay so.
    package let purgedCount: Int

    /// Those that were missing or in the trash.
    var returnedPasskeyCount = 0

    package var summary: String {
        "Restored: \(accountAndPasskeyCounts(accounts: returnedCount, passkeys: returnedPasskeyCount)) brought back, \(changedCount.withThousandsSeparators) changed, \(accountCount.withThousandsSeparators) in the vault."
    }
}

extension Session {
    /// Writes a copy that opens with today's passphrase or recovery code.
    package func saveCopy(to path: Path) throws {
        try store.checkMayWrite(to: path)
        let vault = try unlock()
        try checkNotPaused(vault)
        try vault.saveCopy(to: path)
        if isOnAnotherDisk(path) {
            try? DeviceState.update(in: store.folder) { $0.hasSavedCopyElsewhere = true }
        }
    }

    /// The automatic backup with that name, or the newest good one for `latest`.
    package func backup(named name: String) throws -> Path? {
        guard name == "latest" else {
            return try store.backups.all().first { [$0.name, $0.path.name].contains(name) }?.path
        }
        // Unlocking can sync, and so make a newer one. An older one would undo the edits that have just arrived.
        do { _ = try unlock() } catch is UnreadableVault {}
        return store.backups.newestIntact?.path
    }

    /// Restores a backup or saved copy, into the vault or in place of one that is missing or unreadable.
    ///
    /// - Parameter passphraseFile: Holds the copy's passphrase, if that is not the vault's.
    /// - Parameter includingPurged: Also brings back what the copy has and was purged since, and all that is held.
    package func restore(from path: Path, passphraseFile: Path? = nil, includingPurged: Bool = false) throws
        -> RestoreSummary
    {
        let backup = try VaultFile.explained(path) { try VaultFile(path: path) }
        let ownPassphrase = try passphraseFile.map { try Passphrase($0.readPassword()) }
        func open(_ file: VaultFile) throws -> DataKey {
            let key =
                try ownPassphrase.flatMap(file.header.dataKey)
                ?? withPassphrase(asking: "Passphrase of the backup", file.header.dataKey).map {
                    key, passphrase in
                    verifiedPassphrase = passphrase
                    return key
                }
            guard let key else {
                throw Failure(
                    "Wrong passphrase for the backup.", code: .wrongPassphrase,
                    remedy: MaintenanceRemedy.giveBackupsPassphrase)
            }
            return key
        }

        var vault: Vault
        var (before, passkeysBefore) = ([Account](), 0)
        do {
            _ = try store.read(.whole)
            let unlocked = try unlock()
            let records = try unlocked.records()
            (before, passkeysBefore) = (records.accounts.active, records.passkeys.count)
            vault = unlocked
        } catch let error as UnreadableVault where error.isReplaceable {
            // The newest backup goes first even if an older was asked for, or newer accounts would be lost.
            let base = try store.backups.newestIntact.map { try VaultFile(path: $0.path) } ?? backup
            vault = try VaultFile.explained(path) { try store.reinstate(base, key: open(base)) }
            adopt(vault)
        }

        let knownKey = try vault.records().key(for: backup.header, current: vault.key)
        let copy = try VaultFile.explained(path) { try OpenedCopy(backup, key: knownKey ?? open(backup)) }
        if knownKey == nil, path.resolved.parent == store.backups.folder.resolved {
            vault = try vault.merging(backup: copy)
            adopt(vault)
        }
        let earlier = copy.records
        return try vault.update { records in
            let count = records.accounts.all.count
            records.restore(from: earlier)
            if includingPurged {
                records.bringBack(records.heldRecords)
                records.bringBack(purgedSince: earlier)
            }
            try Records.checkRoom(for: max(0, records.accounts.all.count - count), beside: count)
            let entries = before.byID.mapValues(\.details)
            let active = records.accounts.active
            let secrets = Set(records.accounts.all.map(\.generator.secret))
            let former = active.map { $0.ids.lazy.compactMap { entries[$0] }.first }
            return RestoreSummary(
                accountCount: active.count, returnedCount: former.count { $0 == nil },
                changedCount: zip(active, former).count { $1 != nil && $1 != $0.details },
                purgedCount: earlier.accounts.active.count {
                    records[.account, $0.id].isPurged && !secrets.contains($0.generator.secret)
                },
                returnedPasskeyCount: max(0, records.passkeys.count - passkeysBefore))
        }
    }
}

extension VaultFile {
    /// Words the errors of reading a vault file other than the vault itself.
    package static func explained<Result>(_ path: Path, _ read: () throws -> Result) throws -> Result {
        do {
            return try read()
        } catch let error as VaultError {
            throw Failure(
                Message(error.explanation(forFile: path.description)), remedy: VaultRemedy.tryAnotherBackup)
        }
    }
}
