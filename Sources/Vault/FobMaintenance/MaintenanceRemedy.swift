import FobText

/// What the user can do about a diagnostic, or about a restore or a recovery that did not go through.
package enum MaintenanceRemedy: Remedy, Equatable {
    case synchronizeClock
    case measureClock
    case raiseMemoryLockLimit
    case restartAgent
    case makeFilePrivate
    case checkSettingsAndSync
    case tryRecoveryCode
    case restoreAccounts(backupName: String)
    case syncOrSaveCopy
    case giveBackupsPassphrase
    case recoverWithNewerCode
    case recoverHereOrJoin
    case nameRecoverySource
    case checkRecoverySource
    case importWhenWhole

    package var advice: String {
        switch self {
        case .synchronizeClock: "Turn on automatic date and time in the system's settings."
        case .measureClock, .tryRecoveryCode: ""
        case .raiseMemoryLockLimit: "Raise the limit on locked memory."
        case .restartAgent: "To start this release's agent, log out and in."
        case .makeFilePrivate: "Make it readable by you alone."
        case .checkSettingsAndSync: "Then check the settings and sync."
        case .restoreAccounts: "Restoring it brings in its accounts."
        case .syncOrSaveCopy: "Set up sync, or save a backup on another disk."
        case .giveBackupsPassphrase: "Enter the passphrase that it was saved with, or use the recovery code."
        case .recoverWithNewerCode: "Try again with the newer code."
        case .recoverHereOrJoin: "Recover this computer's vault alone, or join the other to merge the two."
        case .nameRecoverySource: "Choose your sync folder, a backup or a folder of backups."
        case .checkRecoverySource: "Check the path, and that its files are complete."
        case .importWhenWhole: "Once the file is complete, import it."
        }
    }
}
