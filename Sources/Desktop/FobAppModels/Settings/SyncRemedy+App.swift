import FobSession

extension SyncRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .setUpOrJoin:
            "In Preferences, choose Set Up Sync on the first computer, and Join a Synced Vault on the next."
        case .setUpIfSyncFolder(let folder):
            "If \(folder) is your sync folder, set up sync with it in Preferences."
        case .setUp(let folder): "Set up sync with \(folder) in Preferences."
        case .setUpUnlessNewerCodeIsFound: "If not, set up sync in Preferences."
        case .mountOrSetUpAgain: "Mount it, or set up sync with it again in Preferences."
        case .joinOrChooseAnotherFolder:
            "Choose Join a Synced Vault to merge with it, or choose another folder."
        case .giveNewPassphrase:
            "Choose Sync Now in Preferences, and enter the new one. If that computer and its file are gone, or it was not you, change the passphrase."
        case .joinOnEitherComputer:
            "If that was you, choose Join a Synced Vault in Preferences on one of them, and enter the other's passphrase."
        case .joinOnOtherComputer:
            "If that is yours, choose Join a Synced Vault in its Preferences, and enter the new passphrase."
        case .syncWhenFolderIsBack: "Choose Sync Now in Preferences when it is back."
        case .syncToSeeCause: "Choose Sync Now in Preferences to see why."
        case .seeStatus: "See Sync in Preferences."
        case .checkOtherSettings: "Check the others in Preferences."
        case .setUpOnFirstComputer, .giveOtherComputersPassphrase, .syncBeforeDeletingCopy,
            .importThenDeleteFile:
            advice
        }
    }
}
