import FobClipboard
import FobLinux

/// What the models need from a user interface toolkit.
@MainActor package protocol PlatformServices: AnyObject, Sendable {
    /// Whether the clipboard will keep a copy out of its history, and be cleared.
    func protectsCopies() async -> Bool

    func copy(_ secret: String, timeout: UInt64) async -> Clipboard.Outcome

    /// Keeps the app running until `work` is done, even if its window closes.
    func keepRunning(during work: @escaping @MainActor () async -> Void)

    /// Hides or shows the window. When hiding, it returns only once the window is off the screen.
    func setWindowHidden(_ isHidden: Bool) async

    /// Shows the print dialog, and prints one page.
    ///
    /// `lines` is called after the dialog has closed, and cancels the printing by returning `nil`.
    func print(_ title: String, lines: @escaping () -> [String]?) async throws

    /// The file of the icon with exactly this name in the desktop's icon theme.
    func themeIcon(named name: String) -> Path?

    // A chooser returns nothing if the user cancels it, or its task is canceled.
    func chooseFiles(_ title: String) async -> [Path]
    func chooseFolder(_ title: String) async -> Path?
    func chooseSaveLocation(_ title: String, suggestedName name: String) async -> Path?
}
