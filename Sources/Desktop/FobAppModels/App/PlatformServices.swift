import FobClipboard
import FobLinux

/// What the screens need from a toolkit.
@MainActor package protocol PlatformServices: AnyObject, Sendable {
    /// Whether the clipboard will keep a copy out of its history, and be cleared.
    func protectsCopies() async -> Bool

    func copy(_ secret: String, timeout: UInt64) async -> Clipboard.Outcome

    /// Keeps the app running until `work` is done, even if its window closes.
    func keepRunning(during work: @escaping @MainActor () async -> Void)

    /// Returns when the window has left the screen, or is on its way back.
    func setWindowHidden(_ isHidden: Bool) async

    /// Asks with the print dialog, and prints one page. `lines` is asked for last of all, and `nil` cancels.
    func print(_ title: String, lines: @escaping () -> [String]?) async throws

    // Nothing is chosen if the user backs out, or the task is cancelled.
    func chooseFiles(_ title: String) async -> [Path]
    func chooseFolder(_ title: String) async -> Path?
    func chooseSaveLocation(_ title: String, suggestedName name: String) async -> Path?
}
