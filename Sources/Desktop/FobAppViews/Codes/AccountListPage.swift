import FobAppModels
import FobCodeList
import FobGTK
import FobMaintenance
import FobVault

/// The searchable list of accounts, with its keyboard handling.
@MainActor struct AccountListPage {
    private let context: PageContext
    private let codes: CodesModel
    private let search: SearchField
    private let list: VirtualList

    init(_ context: PageContext) {
        let codes = context.workspace.codes
        self.context = context
        self.codes = codes
        search = SearchField("Search", text: Editable(codes, \.list.filter)) {
            Task { await context.workspace.copyBestMatch() }
        }
        list = VirtualList(
            "Accounts", count: codes.list.matchCount,
            header: securityKeySections(context.workspace, filter: codes.list.filter).styled("above-list")
        ) { accountRow(at: $0, in: context.workspace) }
    }

    var view: Widget {
        let hideButton = ToggleButton(
            icon: codes.list.hidesCodes ? "view-conceal-symbolic" : "view-reveal-symbolic", "Hide Codes",
            isOn: Editable(codes, \.list.hidesCodes))
        let page = VBox {
            context.header(Clamp(width: 400, search).fillingWidth()) {
                hideButton
                context.addActions.menuButton
            }
            Clamp(
                VBox {
                    accountListBanners(context.workspace)
                }.padded(12, 0))
            list.visible(if: hasMatches)
            Switcher(!hasMatches) {
                $0
                    ? StatusPage(
                        icon: "system-search-symbolic", "No Results",
                        "Try a different search, or press Escape to clear it.")
                    : nil
            }
        }
        followSelection()
        search.bind { if codes.copyCount > 0 { $0.selectAll() } }
        // Scrolling reuses the focused row for another account, so the focus moves to the selection, or to the search field.
        list.onScroll = { [codes, search, unowned list] in
            guard list.rowContainer.containsFocus, let index = codes.list.selection else { return }
            let selectedRow = list.row(at: index)
            let hasFocus = selectedRow.map { $0.containsFocus || $0.focus() } ?? false
            if !hasFocus { search.focus() }
        }
        // Keys that edit text in the search field, such as Home and Delete, act on accounts only in the list.
        list.rowContainer.shortcuts(movements(Movement.inList), .beforeChildren)
        search.shortcuts(
            movements(Movement.anywhere) + [clearSearch, context.undoAction, context.addActions.paste],
            .beforeChildren)
        for action in accountActions(for: nil, in: context.workspace).flatMap(\.self) {
            list.rowContainer.shortcuts([action], .beforeChildren)
            let editsText = [Shortcuts.trash, Shortcuts.copy].contains(action.shortcut)
            if !editsText { search.shortcuts([action], .beforeChildren) }
        }
        return page.shortcuts([
            clearSearch, context.undoAction,
            MenuAction("Search", shortcut: Shortcuts.search) { search.focus() },
            MenuAction("Hide Codes", shortcut: Shortcuts.hide) { codes.list.hidesCodes.toggle() },
        ]).onShow { page in
            search.captureTyping(in: context.flap ?? page)
            focusSelection()
        }
    }

    private var hasMatches: Bool {
        codes.list.matchCount > 0 || context.workspace.hasKeyMatch || codes.list.filter.isEmpty
    }

    private var clearSearch: MenuAction {
        MenuAction("Clear", shortcut: "Escape") {
            codes.clearSearch()
            MainLoop.soon(focusSelection)
        }
    }

    private enum Movement {
        static let anywhere = [
            "Up": (rows: -1, pages: 0), "Down": (1, 0), "Page_Up": (0, -1), "Page_Down": (0, 1),
        ]
        static let inList = anywhere.merging([
            "Home": (-Account.countLimit, 0), "End": (Account.countLimit, 0),
        ]) { $1 }
    }

    private func movements(_ table: [String: (rows: Int, pages: Int)]) -> [MenuAction] {
        table.map { keys, step in
            MenuAction("Move", shortcut: keys) {
                codes.list.moveSelection(by: step.rows + step.pages * list.pageSize)
                focusSelection()
            }
        }
    }

    /// Moves the focus to the selected row, so that a screen reader follows the selection.
    private func focusSelection() {
        let row = list.reveal(codes.list.selection ?? 0)
        MainLoop.flush()
        let hasSelection = codes.list.selection != nil && codes.list.matchCount > 0
        if hasSelection, let row, row.focus() { return }
        search.focus()
    }

    /// Scrolls to the selection whenever it or the search changes.
    private func followSelection() {
        var lastState: (selection: Int?, filter: String)?
        list.bind { list in
            let state = (selection: codes.list.selection, filter: codes.list.filter)
            if let lastState, lastState == state { return }
            lastState = state
            MainLoop.soon {
                if list.rowContainer.containsFocus {
                    focusSelection()
                } else {
                    list.reveal(codes.list.selection ?? 0)
                }
            }
        }
    }
}
