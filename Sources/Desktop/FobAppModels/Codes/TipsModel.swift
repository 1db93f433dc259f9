import FobSession

/// Tips for new users. They are shown one at a time, each until it is dismissed.
@MainActor package struct TipsModel {
    private enum Tip: Int, CaseIterable {
        case search, keepCopy, luckyCodes

        var text: String {
            switch self {
            case .search: "Type a few letters and press Enter to copy a code."
            case .keepCopy:
                "Keep a copy of your vault somewhere else: set up sync in Preferences, or save a backup from the Backups page."
            case .luckyCodes: "Some codes are lucky, like 777777. The Lucky page shows when yours are coming."
            }
        }
    }

    private let controller: VaultController

    package init(controller: VaultController) { self.controller = controller }

    package var current: String? { currentTip?.text }

    package func dismiss() async {
        if let currentTip { await controller.remember(String(currentTip.rawValue + 1), as: "tips") }
    }

    private var currentTip: Tip? {
        let device = controller.device
        let dismissedCount = max(0, device[text: "tips"].flatMap { Int($0) } ?? 0)
        let hasCopy = device.syncFolder != nil || device.hasSavedCopyElsewhere
        return Tip.allCases.dropFirst(dismissedCount).first { $0 != .keepCopy || !hasCopy }
    }
}
