import FobLinux
import FobText

/// What the user can do about sync that is not set up, is paused, or has left a file out.
package enum SyncRemedy: Remedy, Equatable {
    case setUpOrJoin
    case setUpOnFirstComputer
    case setUpIfSyncFolder(Path)
    case setUp(Path)
    case setUpUnlessNewerCodeIsFound
    case mountOrSetUpAgain
    case joinOrChooseAnotherFolder
    case giveOtherComputersPassphrase
    case giveNewPassphrase
    case joinOnEitherComputer
    case joinOnOtherComputer
    case syncWhenFolderIsBack
    case syncToSeeCause
    case syncBeforeDeletingCopy
    case importThenDeleteFile
    case seeStatus
    case checkOtherSettings

    package var advice: String {
        switch self {
        case .setUpOrJoin: "Set it up on the first computer, and join it on the next."
        case .setUpOnFirstComputer: "Set up sync on the first computer, and wait for its file to arrive."
        case .setUpIfSyncFolder(let folder): "If \(folder) is your sync folder, set up sync with it."
        case .setUp(let folder): "Set up sync with \(folder)."
        case .setUpUnlessNewerCodeIsFound: "If not, set up sync to start syncing."
        case .mountOrSetUpAgain: "Mount it, or set up sync with it again."
        case .joinOrChooseAnotherFolder: "Join that vault to merge with it, or choose another folder."
        case .giveOtherComputersPassphrase: "Give the other computer's passphrase, or use the recovery code."
        case .giveNewPassphrase:
            "Give Fob the new one. If that computer and its file are gone, or it was not you, change the passphrase."
        case .joinOnEitherComputer: "If that was you, join on one of them with the other's passphrase."
        case .joinOnOtherComputer: "If that is yours, join there with the new one."
        case .syncWhenFolderIsBack: "Sync again when it is back."
        case .syncToSeeCause: "Sync now to see why."
        case .syncBeforeDeletingCopy: "Keep it until it has been merged."
        case .importThenDeleteFile: "If that computer is gone, import the file, then delete it."
        case .seeStatus: ""
        case .checkOtherSettings: "Check the other settings."
        }
    }
}
