import FobMaintenance
import FobTerminal

extension MaintenanceRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .synchronizeClock:
            "Run 'timedatectl set-ntp true'. To measure the error, give 'fob verify' a code from your phone."
        case .measureClock: "To check it, give 'fob verify' a code from your phone."
        case .raiseMemoryLockLimit: "Raise 'ulimit -l'."
        case .restartAgent:
            "To start this release's agent, log out and in, or run 'systemctl --user restart fob-agent'."
        case .makeFilePrivate: "Run 'chmod 600' on it."
        case .checkSettingsAndSync: "Then check 'fob config' and 'fob sync status'."
        case .tryRecoveryCode: "Run 'fob recover --check' to test yours."
        case .restoreAccounts(let name): "Run 'fob backups restore \(name)' to restore its accounts."
        case .syncOrSaveCopy: "Set up sync, or save a backup on another disk with 'fob backups save'."
        case .giveBackupsPassphrase: "Give the one that it was saved with, or run 'fob recover'."
        case .recoverWithNewerCode: "Run this again with the newer code."
        case .recoverHereOrJoin: "Leave --from out, or run 'fob sync join' to merge the two."
        case .nameRecoverySource: "Use --from to name your sync folder, a backup or a folder of backups."
        case .checkRecoverySource: advice
        case .importWhenWhole: "Once it is complete, run 'fob import' on it."
        }
    }
}
