import FobSession

/// Three things that a new user may not find alone. They show one at a time, until each is dismissed.
@MainActor package struct TipsModel {
    private static let all = [
        "Type a few letters and press Enter to copy a code.",
        "Keep a copy of your vault somewhere else: turn on sync in Preferences, or save one from Backups.",
        "Some codes are lucky, like 777777. See yours coming under Lucky Codes.",
    ]

    private let controller: VaultController

    package init(controller: VaultController) { self.controller = controller }

    private var dismissedCount: Int { max(0, controller.device[text: "tips"].flatMap { Int($0) } ?? 0) }

    package var current: String? { Self.all.dropFirst(dismissedCount).first }

    package func dismiss() async {
        await controller.remember(String(min(dismissedCount, Self.all.count) + 1), as: "tips")
    }
}
