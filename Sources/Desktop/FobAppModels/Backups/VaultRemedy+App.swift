import FobVault

extension VaultRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .createOrRecoverVault: "Create one, join a synced vault, or restore a backup."
        case .restoreBackup: "Restore the newest good backup."
        case .restoreSavedCopy: "If you saved a backup somewhere else, restore that."
        case .removeLinkAndRestore: "If the file is gone for good, remove the link and restore a backup."
        case .restoreWithNewerPassphrase:
            "Lock Fob, then unlock it with that passphrase or use the recovery code."
        case .restoreWithOtherPassphrase(let name):
            "On the Backups page, choose Restore a Backup, open \(name).fob, and enter that passphrase."
        case .useRecoveryCode: "If you have forgotten it, choose Use the Recovery Code on the lock screen."
        case .issueRecoveryCode: "Create a new one in Preferences, under Recovery Code."
        case .tryAnotherBackup, .changePassphrase, .useNewerRecoveryCode, .importMovedVault: advice
        }
    }
}
