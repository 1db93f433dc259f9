import FobAppModels
import FobCodeList
import FobGTK
import FobOTP
import FobVault

/// The sections of an account's menu.
///
/// - Parameter account: The account, or `nil` for the current one when an action runs. There is none while
///   several are being selected.
@MainActor func accountActions(for account: Account?, in workspace: WorkspaceModel) -> [[MenuAction]] {
    let codes = workspace.codes
    var target: Account? { account ?? (workspace.selection.isActive ? nil : codes.list.selected) }
    func action(
        _ title: String, _ shortcut: String = "", if applies: @escaping (Account) -> Bool = { _ in true },
        _ run: @escaping @MainActor (Account) async -> Void
    ) -> MenuAction {
        MenuAction(title, shortcut: shortcut, if: target.map(applies) ?? false) {
            if let target { Task { await run(target) } }
        }
    }
    let isFavorite = account?.isFavorite ?? false
    return [
        [
            action("Copy Code", Shortcuts.copy) { account in
                await workspace.copyFromList { await codes.copy(account) }
            },
            action("Copy Next Code", Shortcuts.copyNext, if: { $0.generator.period != nil }) { account in
                await workspace.copyFromList { await codes.copyNext(account) }
            },
        ],
        [
            action("Details", Shortcuts.details, workspace.showDetails),
            action("Edit", Shortcuts.edit, workspace.edit(_:)),
            action(
                isFavorite ? "Remove from Favorites" : "Add to Favorites", Shortcuts.favorite,
                codes.toggleFavorite),
            action("Show QR Code", "", workspace.showQRCode),
            action("The Site Rejects My Code", "", workspace.showRejectedCodeHelp(for:)),
        ],
        [
            action("Select", if: { !workspace.selection.contains($0) }) {
                codes.list.index(of: $0.id).map(workspace.selection.toggle)
            },
            action("Move Up", Shortcuts.moveUp) { codes.move($0, by: -1) },
            action("Move Down", Shortcuts.moveDown) { codes.move($0, by: 1) },
        ],
        [action("Move to Trash", Shortcuts.trash, codes.trash)],
    ]
}
