import FobVault

extension NoticeRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .restorePurged: "To undo it, choose Restore on the Trash page."
        case .importUntrustedFile, .stopUsingUnlockMethod: advice
        case .importOlderFiles: "Choose Import a Folder to import them."
        case .issueRecoveryCodeUnlessShown:
            "Unless Fob shows you a new one now, create one in Preferences, under Recovery Code."
        }
    }
}
