import FobSession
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
}
