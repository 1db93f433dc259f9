import FobSession

/// Tips for new users. They are shown one at a time, each until it is dismissed.
@MainActor package struct TipsModel {
    private static let all = [
        "Type a few letters and press Enter to copy a code.",
        "Keep a copy of your vault somewhere else: set up sync in Preferences, or save a backup from the Backups page.",
        "Some codes are lucky, like 777777. The Lucky Codes page shows when yours are coming.",
    ]

    private let controller: VaultController

    package init(controller: VaultController) { self.controller = controller }

    private var dismissedCount: Int { max(0, controller.device[text: "tips"].flatMap { Int($0) } ?? 0) }

    package var current: String? { Self.all.dropFirst(dismissedCount).first }

    package func dismiss() async {
        await controller.remember(String(min(dismissedCount, Self.all.count) + 1), as: "tips")
    }
}
