import FobTerminal
import FobVault

extension NoticeRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .restorePurged: "To undo it, run 'fob backups restore latest --purged'."
        case .importUntrustedFile:
            "If the site rejects its codes, run 'fob import' on the file that 'fob sync status' names."
        case .importOlderFiles: "Run 'fob import' on the folder to recover them."
        case .issueRecoveryCodeUnlessShown: "Unless Fob shows you a new one now, run 'fob slots add'."
        case .stopUsingUnlockMethod: advice
        }
    }
}
