import FobSession
import FobTerminal

extension SyncRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .setUpOrJoin:
            "Run 'fob sync setup DIR' on the first computer, and 'fob sync join DIR' on the next."
        case .setUpOnFirstComputer:
            "Run 'fob sync setup' on the first computer, and wait for its file to arrive."
        case .setUpIfSyncFolder(let folder): "If \(folder) is your sync folder, run 'fob sync setup' on it."
        case .setUp(let folder): "Run 'fob sync setup' on \(folder)."
        case .setUpUnlessNewerCodeIsFound:
            "If you cannot find the newer code, run 'fob sync setup' to start syncing."
        case .mountOrSetUpAgain: "Mount it, or run 'fob sync setup' on it again."
        case .joinOrChooseAnotherFolder: "Run 'fob sync join' to merge with it, or choose another folder."
        case .giveOtherComputersPassphrase:
            "Give the other computer's passphrase (--passphrase-file in a script). With only the recovery code, run 'fob recover --from DIR'."
        case .giveNewPassphrase:
            "Run 'fob sync' with the new passphrase. If that computer and its file are gone, or it was not you, run 'fob passwd'."
        case .joinOnEitherComputer:
            "If that was you, run 'fob sync join' on one of them with the other's passphrase."
        case .joinOnOtherComputer: "If that is yours, run 'fob sync join' there with the new passphrase."
        case .syncWhenFolderIsBack: "Run 'fob sync' when it is back."
        case .syncToSeeCause: "Run 'fob sync' to see why they are not merged."
        case .syncBeforeDeletingCopy: "Keep it until 'fob sync' has merged it."
        case .importThenDeleteFile: "If that computer is gone, run 'fob import' on the file, then delete it."
        case .seeStatus: "See 'fob sync status'."
        case .checkOtherSettings: "Check the other settings with 'fob config'."
        }
    }
}
