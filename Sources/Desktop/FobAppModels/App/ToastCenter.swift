import FobText
import FobVault
import Observation

/// The toasts and the bars with warnings, which inform the user without interrupting them.
@MainActor @Observable package final class ToastCenter {
    /// A short message that disappears by itself.
    package struct Toast {
        package let text: String
        package let canUndo: Bool
    }

    /// A message in a bar at the bottom of the window.
    package struct Warning: Equatable, Identifiable {
        package let id: Int
        package let text: String
        /// Whether it only informs, because nothing is wrong.
        package let isHarmless: Bool
        fileprivate var place: Place
        fileprivate let cause: Cause?
    }

    /// A lasting problem. It has one warning at most, which goes when the problem does.
    enum Cause {
        case unprotectedClipboard, unreadableAccounts, unreadableVault
    }

    /// Where the user is. A warning shows only where it came up.
    enum Place: Equatable {
        case page(PageID)
        case sheet
    }

    private static let warningLimit = 10

    package private(set) var toast: Toast?
    /// The account whose row says for a moment that its code was copied.
    package private(set) var justCopied: RecordID?
    @ObservationIgnored private var copyMarkTimer: Task<Void, any Error>?
    private var allWarnings: [Warning] = []
    private var place = Place.page(.codes)
    @ObservationIgnored private var lastWarningID = 0
    /// Undoes the last action that can be undone, even after its toast has disappeared.
    private var lastUndo: (@MainActor () async -> Void)?

    /// The warnings of this place, oldest first. The window shows only the last, so that bars never pile up.
    package var warnings: [Warning] { allWarnings.filter { $0.place == place } }

    package var canUndo: Bool { lastUndo != nil }

    package func show(_ text: String, undo: (@MainActor () async -> Void)? = nil) {
        toast = Toast(text: text, canUndo: undo != nil)
        lastUndo = undo ?? lastUndo
    }

    func markAsCopied(_ id: RecordID) {
        justCopied = id
        copyMarkTimer?.cancel()
        copyMarkTimer = Task { [weak self] in
            try await Task.sleep(for: .seconds(2))
            self?.justCopied = nil
        }
    }

    package func undo() async {
        let undo = lastUndo
        toast = nil
        lastUndo = nil
        await undo?()
    }

    /// Warns of something that has happened once.
    package func warn(_ message: Message) {
        // `SafetyModel` shows the state of sync for as long as it lasts.
        if message.topic != .syncState { _ = addWarning(message) }
    }

    /// Replaces the warning about a lasting problem, or removes it if `message` is `nil`.
    func setWarning(_ message: Message?, about cause: Cause) {
        if allWarnings.contains(where: { $0.cause == cause }) { allWarnings.removeAll { $0.cause == cause } }
        if let message { _ = addWarning(message, cause: cause) }
    }

    /// Shows news that is too important for a toast, and is no problem.
    package func inform(_ message: Message) { _ = addWarning(message, isHarmless: true) }

    /// Returns the warning's id, for dismissing it later. A warning that is showing already is not repeated.
    func addWarning(_ message: Message, isHarmless: Bool = false, cause: Cause? = nil) -> Warning.ID {
        let text = message.appText
        if let duplicate = warnings.first(where: { $0.text == text }) { return duplicate.id }
        lastWarningID += 1
        let warning = Warning(
            id: lastWarningID, text: text, isHarmless: isHarmless, place: place, cause: cause)
        allWarnings = allWarnings.suffix(Self.warningLimit - 1) + [warning]
        return warning.id
    }

    package func dismiss(_ id: Warning.ID) { allWarnings.removeAll { $0.id == id } }

    /// A sheet that finishes its work closes before its warnings can be read, so they move to the page.
    func move(to newPlace: Place) {
        guard newPlace != place else { return }
        for index in allWarnings.indices where allWarnings[index].place == .sheet {
            allWarnings[index].place = newPlace
        }
        place = newPlace
    }

    func dismissWarningsOfSheet() { allWarnings.removeAll { $0.place == .sheet } }

    func clear() {
        toast = nil
        allWarnings = []
        place = .page(.codes)
        lastUndo = nil
    }
}
