import FobText

/// A message about something that a merge did, which the user must see.
///
/// If nobody is there to read it, it is stored in the vault until a later command can show it.
struct Notice: Equatable {
    let text: String
    let remedy: NoticeRemedy?

    init(_ text: String, remedy: NoticeRemedy? = nil) {
        self.text = text
        self.remedy = remedy
    }

    var message: Message { Message(text).suggesting(remedy) }
}

/// What the user can do about something that a merge did. The raw values are stored in the vault.
package enum NoticeRemedy: String, Remedy {
    case restorePurged = "restore-purged"
    case importUntrustedFile = "import-untrusted-file"
    case importOlderFiles = "import-older-files"
    case issueRecoveryCodeUnlessShown = "issue-recovery-code"
    /// A recovery code or a security key was revoked. The notice says all that the user needs to know.
    case stopUsingUnlockMethod = "stop-using-unlock-method"

    package var advice: String {
        switch self {
        case .restorePurged: "You can undo it in Fob."
        case .importUntrustedFile: "If the site refuses its codes, import that file from the sync folder."
        case .importOlderFiles: "Import the folder to recover them."
        case .issueRecoveryCodeUnlessShown: "Unless Fob shows you a new one now, make one in Fob."
        case .stopUsingUnlockMethod: ""
        }
    }
}
