import FobLinux
import FobSession
import FobText
import FobVault

/// An automatic backup, and what it holds.
package struct BackupSummary: Sendable {
    package let backup: Backup
    package let size: Int
    package let problem: String?
    /// The accounts that are not in the trash. This is `nil` if the backup was not decrypted.
    package fileprivate(set) var accountCount: Int?
    /// What changed since the previous backup that can be read. This is `nil` if there is none.
    package fileprivate(set) var changes: AccountChanges?

    fileprivate init(_ backup: Backup) {
        self.backup = backup
        size = backup.path.status?.size ?? 0
        problem = backup.problem
    }

    package var accountCountText: String? {
        accountCount.map { plural($0, one: "1 account", other: "\($0.withThousandsSeparators) accounts") }
    }

    package var json: JSON {
        [
            "name": backup.name, "path": backup.path.description, "created_at": backup.time, "size": size,
            "intact": problem == nil, "account_count": accountCount, "changes": changes?.json,
        ]
    }
}

extension Session {
    /// Describes the automatic backups, newest first. It never asks, so a locked vault's accounts are not read.
    package func backupSummaries(readingAccounts: Bool = true) throws -> [BackupSummary] {
        let isUnlocked = readingAccounts && (try? isLocked()) == false
        let vault = isUnlocked ? try? unlock() : nil
        var summaries = try store.backups.all().map(BackupSummary.init)
        guard let vault else { return summaries }
        // The vault's records have the keys that earlier passphrases used. Its current key works without them.
        let keyRecords = (try? vault.records(where: Vault.skipAll)) ?? Records()
        var previous: [Account]?
        for index in summaries.indices.reversed() where summaries[index].problem == nil {
            guard let file = try? VaultFile(path: summaries[index].backup.path, scope: .accounts),
                let key = keyRecords.key(for: file.header, current: vault.key),
                let accounts = try? file.records(key: key).accounts.active
            else { continue }
            summaries[index].accountCount = accounts.count
            summaries[index].changes = previous.map { AccountChanges(from: $0, to: accounts) }
            previous = accounts
        }
        return summaries
    }
}
