import FobClipboard
import FobDBus
import FobLinux
import FobSession
import FobVault

/// Copies a code that no field can take, and tells the user.
struct CodeCopier {
    private let session: Session
    private let clipboard: Clipboard

    /// Throws if there is no clipboard.
    init(session: Session) throws {
        self.session = session
        clipboard = try Clipboard(home: session.store.folder, environment: .current, terminal: nil)
    }

    /// Returns whether the code was copied. If not, it is shown, because an HOTP code is spent by now.
    func copy(_ code: String, because reason: String) -> Bool {
        guard let outcome = try? clipboard.copy(code, timeout: settings.clipboardTimeout) else {
            showNotice("Type This Code", "\(code)\n\(reason) The clipboard did not accept it either.")
            return false
        }
        let title = "Paste the Code"
        let text = "\(reason) \(outcome.message)"
        // A notification leaves the focus in the page, where the user is about to paste.
        let notification = try? NotificationService().post(title, text, isTransient: true)
        if notification == nil { showNotice(title, text) }
        return true
    }

    /// The settings are not worth a prompt.
    private var settings: Settings {
        let isOpen = session.opened != nil || (try? session.isLocked()) == false
        return (isOpen ? try? session.unlock().settings() : nil) ?? Settings()
    }
}
