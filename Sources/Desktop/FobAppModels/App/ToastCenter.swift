import FobText
import Observation

/// What the user is told without being stopped.
@MainActor @Observable package final class ToastCenter {
    /// A few words that pass.
    package struct Toast {
        package let text: String
        package let canUndo: Bool
    }

    package private(set) var toast: Toast?
    /// They stay until they are dismissed.
    package private(set) var warnings: [String] = []
    /// The last thing that can be undone, which outlasts its toast.
    private var lastUndo: (@MainActor () async -> Void)?

    package var canUndo: Bool { lastUndo != nil }

    package func show(_ text: String, undo: (@MainActor () async -> Void)? = nil) {
        toast = Toast(text: text, canUndo: undo != nil)
        lastUndo = undo ?? lastUndo
    }

    package func undo() async {
        let undo = lastUndo
        (toast, lastUndo) = (nil, nil)
        await undo?()
    }

    package func warn(_ message: Message) {
        let text = message.appText
        if !warnings.contains(text) { warnings = warnings.suffix(2) + [text] }
    }

    package func dismiss(_ warning: String) { warnings.removeAll { $0 == warning } }

    func clear() { (toast, warnings, lastUndo) = (nil, [], nil) }
}
