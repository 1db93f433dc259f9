import FobMaintenance
import FobTerminal

extension MaintenanceRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .synchronizeClock:
            "Run 'timedatectl set-ntp true'; 'fob verify' with a code from your phone measures it."
        case .measureClock: "'fob verify' with a code from your phone measures it."
        case .raiseMemoryLockLimit: "Raise 'ulimit -l'."
        case .restartAgent:
            "To start this release's agent, log out and in, or run 'systemctl --user restart fob-agent'."
        case .makeFilePrivate: "Run 'chmod 600' on it."
        case .checkSettingsAndSync: "Then check 'fob config' and 'fob sync status'."
        case .tryRecoveryCode: "'fob recover --check' tries yours."
        case .restoreAccounts(let name): "'fob backups restore \(name)' brings in its accounts."
        case .syncOrSaveCopy: "Set up sync, or save a copy on another disk with 'fob backups save'."
        case .giveBackupsPassphrase: "Give the one that it was saved with, or run 'fob recover'."
        case .recoverWithNewerCode: "Run this again with the newer code."
        case .recoverHereOrJoin: "Leave --from out, or run 'fob sync join' to merge the two."
        case .nameRecoverySource: "Give your sync folder, a copy or a folder of backups with --from."
        case .checkRecoverySource: advice
        case .importWhenWhole: "Once it is whole, 'fob import' it."
        }
    }
}
