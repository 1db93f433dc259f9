import FobMaintenance

extension MaintenanceRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .checkSettingsAndSync: "Then check Preferences."
        case .restoreAccounts: "Restore it on the Backups page to bring in its accounts."
        case .syncOrSaveCopy:
            "Set up sync in Preferences, or save a backup to another disk on the Backups page."
        case .synchronizeClock, .measureClock, .raiseMemoryLockLimit, .restartAgent, .makeFilePrivate,
            .tryRecoveryCode, .giveBackupsPassphrase, .recoverWithNewerCode, .recoverHereOrJoin,
            .nameRecoverySource, .checkRecoverySource, .importWhenWhole:
            advice
        }
    }
}
