import FobOTP
import FobSession
import FobText
import FobVault

/// Backup codes are as secret as the setup key, so whatever shows one asks for the passphrase first. Adding,
/// removing and counting them need only an unlocked vault.
extension Session {
    package func revealBackupCodes(of owner: BackupCodeOwner) throws -> [BackupCode] {
        try authenticate().vault.accountRecords().backupCodes(of: owner)
    }

    /// Strikes off the first unused code, and returns it once that is saved.
    package func useBackupCode(of owner: BackupCodeOwner) throws -> (code: BackupCode, count: BackupCodeCount)
    {
        try authenticate().vault.update { records in
            (try records.spendBackupCode(of: owner), BackupCodeCount(records.backupCodes(of: owner)))
        }
    }

    /// Finds the one account that `query` means, among the vault's and those on security keys that have backup
    /// codes. No key needs to be connected.
    package func findBackupCodeOwner(_ query: Query, in records: Records) throws -> BackupCodeOwner {
        let accounts = records.accounts
        let owners = accounts.all.map(BackupCodeOwner.account) + records.keyAccountsWithBackupCodes
        // An account in the trash competes too, so that its name does not come to mean another account.
        let best = query.best(among: owners.filter { query.matches($0.subject) }, \.subject).filter {
            !$0.isTrashed
        }
        guard best.contains(where: \.isOnKey) else { return .account(try find(query, in: accounts)) }
        return best[try chooseAccount(among: best.map { "\($0.ids[0].short)  \($0.labelWithPlace)" })]
    }
}

extension Records {
    /// Each account that has backup codes and is not in the trash.
    package var backupCodeCounts: [(owner: BackupCodeOwner, count: BackupCodeCount)] {
        var counts: [(owner: BackupCodeOwner, count: BackupCodeCount)] = []
        for account in accounts.active where account.backupCodeCount.total > 0 {
            counts.append((.account(account), account.backupCodeCount))
        }
        for owner in keyAccountsWithBackupCodes {
            counts.append((owner, BackupCodeCount(backupCodes(of: owner))))
        }
        return counts
    }
}

extension BackupCodeOwner {
    /// The label, which says so if the account is on a security key.
    package var labelWithPlace: String { isOnKey ? "\(label), on a security key" : label }

    fileprivate var isOnKey: Bool { if case .keyAccount = self { true } else { false } }

    fileprivate var isTrashed: Bool {
        if case .account(let account) = self { account.trashedAt != nil } else { false }
    }

    fileprivate var subject: Query.Subject {
        switch self {
        case .account(let account): Query.Subject(account)
        case .keyAccount(let id, let issuer, let name):
            Query.Subject(ids: [id], issuer: issuer, name: name, tags: [])
        }
    }

    /// The account's names, and how many codes it has.
    package func json(with count: BackupCodeCount) -> JSON {
        let names: JSON =
            switch self {
            case .account(let account):
                ["id": account.id.description, "issuer": account.issuer, "name": account.name]
            case .keyAccount(let id, let issuer, let name):
                ["id": id.description, "issuer": issuer, "name": name]
            }
        return names.adding(["remaining": count.remaining, "total": count.total])
    }
}

extension BackupCode {
    package func revealJSON() -> JSON { ["code": text.revealText(), "used": isUsed] }
}
