import FobText
import Observation

/// The toasts and warning banners, which inform the user without interrupting them.
@MainActor @Observable package final class ToastCenter {
    /// A short message that disappears by itself.
    package struct Toast {
        package let text: String
        package let canUndo: Bool
    }

    /// A banner that stays until it is dismissed.
    package struct Warning: Equatable, Identifiable {
        package let id: Int
        package let text: String
    }

    private static let warningLimit = 3

    package private(set) var toast: Toast?
    package private(set) var warnings: [Warning] = []
    @ObservationIgnored private var lastWarningID = 0
    /// Undoes the last action that can be undone, even after its toast has disappeared.
    private var lastUndo: (@MainActor () async -> Void)?

    package var canUndo: Bool { lastUndo != nil }

    package func show(_ text: String, undo: (@MainActor () async -> Void)? = nil) {
        toast = Toast(text: text, canUndo: undo != nil)
        lastUndo = undo ?? lastUndo
    }

    package func undo() async {
        let undo = lastUndo
        toast = nil
        lastUndo = nil
        await undo?()
    }

    /// Shows a warning, unless the same one is showing already.
    package func warn(_ message: Message) { _ = addWarning(message) }

    /// Like ``warn(_:)``, and returns the warning's id, for dismissing it later.
    func addWarning(_ message: Message) -> Warning.ID {
        let text = message.appText
        if let duplicate = warnings.first(where: { $0.text == text }) { return duplicate.id }
        lastWarningID += 1
        warnings = warnings.suffix(Self.warningLimit - 1) + [Warning(id: lastWarningID, text: text)]
        return lastWarningID
    }

    package func dismiss(_ id: Warning.ID) { warnings.removeAll { $0.id == id } }

    func clear() {
        toast = nil
        warnings = []
        lastUndo = nil
    }
}
