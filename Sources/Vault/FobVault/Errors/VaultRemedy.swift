import FobText

/// What the user can do about a vault that is missing, damaged, out of date or locked.
package enum VaultRemedy: Remedy, Equatable {
    case createOrRecoverVault
    case restoreBackup(name: String)
    case restoreSavedCopy
    /// The name is that of the newest intact backup, if there is one.
    case removeLinkAndRestore(backupName: String?)
    case restoreWithNewerPassphrase(backupName: String)
    case restoreWithOtherPassphrase(backupName: String)
    case tryAnotherBackup
    case changePassphrase
    case useRecoveryCode
    case useNewerRecoveryCode
    case importMovedVault
    case issueRecoveryCode

    package var advice: String {
        switch self {
        case .createOrRecoverVault: "Open Fob to create one, or to get yours back."
        case .restoreBackup(let name): "Restore the newest good backup, \(name), in Fob."
        case .restoreSavedCopy: "If you saved a backup elsewhere, restore it in Fob."
        case .removeLinkAndRestore:
            "If the file is gone for good, remove the link and restore a backup in Fob."
        case .restoreWithNewerPassphrase: "Unlock Fob with that passphrase, or with the recovery code."
        case .restoreWithOtherPassphrase(let name): "Restore the backup \(name) in Fob, with that passphrase."
        case .tryAnotherBackup: "Try another backup."
        case .changePassphrase: ""
        case .useRecoveryCode: "If you have forgotten it, use your recovery code in Fob."
        case .useNewerRecoveryCode: "Use the newer code, or restore a backup."
        case .importMovedVault: "You can then import its vault.fob."
        case .issueRecoveryCode: "Make a new recovery code in Fob."
        }
    }
}
