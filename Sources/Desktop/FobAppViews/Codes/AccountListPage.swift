import FobAppModels
import FobCodeList
import FobGTK
import FobVault

/// The searchable list of accounts, with its keyboard handling.
@MainActor struct AccountListPage {
    private let context: PageContext
    private let codes: CodesModel
    private let selection: SelectionModel
    private let search: SearchField
    private let list: VirtualList

    init(_ context: PageContext) {
        let workspace = context.workspace
        let codes = workspace.codes
        let layout = CodeRowLayout(workspace)
        self.context = context
        self.codes = codes
        selection = workspace.selection
        search = SearchField("Search", text: Editable(codes, \.list.filter)) {
            Task { await workspace.activateBestMatch() }
        }
        let keySections = lazily(if: workspace.showsKeyAccounts) {
            securityKeySections(workspace, filter: codes.list.filter, layout: layout).styled("above-list")
        }
        // The results of a search are ranked, so they read best from top to bottom.
        list = VirtualList(
            "Accounts", count: codes.list.matchCount, columnLimit: codes.list.filter.isEmpty ? 4 : 1,
            header: keySections
        ) { accountRow(at: $0, layout: layout, in: workspace) }
        list.onNarrowChange = { layout.isNarrow = $0 }
    }

    var view: Widget {
        let controller = context.controller
        let page = VBox {
            listHeader(context)
            aboveList(accountListBanners(context.workspace).padded(12, 0))
            searchBar(search, codes: codes)
            list.visible(if: hasMatches)
            lazily(if: !hasMatches) { noResults }
            SelectionActions(context.workspace).bar
            // Rows follow recent use while the user is away, so that none moves under the pointer.
            reloader(whenChanged: controller.isFocused) {
                if !controller.isFocused { codes.list.refreshOrder() }
            }
        }
        followSelection()
        let copyCount = Derived(codes.copyCount)
        search.bind { if copyCount.value > 0 { $0.selectAll() } }
        // Scrolling reuses the focused row for another account, so the focus moves to the selection, or to the search field.
        list.onScroll = { [codes, search, unowned list] in
            guard list.rowContainer.containsFocus, let index = codes.list.selection else { return }
            let selectedRow = list.row(at: index)
            let hasFocus = selectedRow.map { $0.containsFocus || $0.focus() } ?? false
            if !hasFocus { search.focus() }
        }
        addShortcuts(to: page)
        return page.onShow { page in
            search.captureTyping(in: context.flap ?? page)
            focusSelection()
        }
    }

    private var hasMatches: Bool {
        let workspace = context.workspace
        return codes.list.matchCount > 0 || (workspace.showsKeyAccounts && workspace.hasKeyMatch)
            || codes.list.filter.isEmpty
    }

    /// It does not repeat the search, which may be a passphrase that was typed into the wrong window.
    private var noResults: Widget {
        StatusPage(
            icon: "system-search-symbolic", "No Results",
            "Try a different search, or press Escape to clear it."
        ) {
            Button("Search All Accounts") {
                codes.list.scope = .all
                search.focus()
            }.styled("pill").centered().visible(if: codes.list.scope != .all)
        }
    }

    // MARK: The keyboard

    private func addShortcuts(to page: Widget) {
        let workspace = context.workspace
        let onSelection = SelectionActions(workspace)
        let onAccount = accountActions(for: nil, in: workspace).flatMap(\.self)
        let inListAndSearch = movements + [onSelection.tag, onSelection.export, escape]
        // Keys that edit text in the search field, such as Home and Delete, act on accounts only in the list.
        let editsText = [Shortcuts.trash, Shortcuts.copy]
        list.rowContainer.shortcuts(
            inListAndSearch + movementsInList + selectingInList + [onSelection.trash] + onAccount,
            .beforeChildren)
        search.shortcuts(
            inListAndSearch + onAccount.filter { !editsText.contains($0.shortcut) } + [
                context.undoAction, context.addActions.paste,
                MenuAction(
                    "Select All", shortcut: Shortcuts.selectAll,
                    if: codes.list.filter.isEmpty || selection.isActive, run: selection.selectAll),
            ], .beforeChildren)
        page.shortcuts([onSelection.tag, onSelection.export], .within).shortcuts([
            escape, context.undoAction,
            MenuAction("Search", shortcut: Shortcuts.search) { search.focus() },
            MenuAction("Hide Codes", shortcut: Shortcuts.hide) { codes.list.hidesCodes.toggle() },
        ])
    }

    private var escape: MenuAction {
        MenuAction("Clear", shortcut: "Escape") {
            context.workspace.stepOutOfList()
            MainLoop.soon(focusSelection)
        }
    }

    private var movements: [MenuAction] {
        [
            move("Up", by: -list.columnCount), move("Down", by: list.columnCount),
            move("Page_Up", by: -list.pageSize), move("Page_Down", by: list.pageSize),
        ]
    }

    private var movementsInList: [MenuAction] {
        let toTheRight = list.isRightToLeft ? -1 : 1
        return [
            move("Home", by: -Account.countLimit), move("End", by: Account.countLimit),
            move("Left", by: -toTheRight, if: list.columnCount > 1),
            move("Right", by: toTheRight, if: list.columnCount > 1),
        ]
    }

    private var selectingInList: [MenuAction] {
        func toggle() { codes.list.selection.map(selection.toggle) }
        func extend(_ keys: String, byLines lines: Int) -> MenuAction {
            MenuAction("Extend", shortcut: keys) {
                selection.extend(to: (codes.list.selection ?? 0) + lines * list.columnCount)
            }
        }
        return [
            MenuAction("Select All", shortcut: Shortcuts.selectAll, run: selection.selectAll),
            MenuAction("Select", shortcut: Shortcuts.select, run: toggle),
            MenuAction("Select", shortcut: "space", if: selection.isActive, run: toggle),
            extend("<Shift>Up", byLines: -1), extend("<Shift>Down", byLines: 1),
        ]
    }

    private func move(
        _ keys: String, by offset: @escaping @autoclosure () -> Int,
        if applies: @escaping @autoclosure () -> Bool = true
    ) -> MenuAction {
        MenuAction("Move", shortcut: keys, if: applies()) {
            codes.list.moveSelection(by: offset())
            focusSelection()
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
        var lastState: (selection: Int?, filter: String, scope: CodeList.Scope, isSelecting: Bool)?
        list.bind { list in
            let state = (
                selection: codes.list.selection, filter: codes.list.filter, scope: codes.list.scope,
                isSelecting: selection.isActive
            )
            if let lastState, lastState == state { return }
            // The buttons that begin and end selecting disappear, and would take the focus with them.
            let hasChangedMode = lastState.map { $0.isSelecting != state.isSelecting } ?? false
            // So does a folded sidebar, once the user has chosen a tag in it.
            let hasLeftSidebar = lastState.map { $0.scope != state.scope && context.isFolded } ?? false
            lastState = state
            MainLoop.soon {
                if list.rowContainer.containsFocus || hasChangedMode || hasLeftSidebar {
                    focusSelection()
                } else {
                    list.reveal(codes.list.selection ?? 0)
                }
            }
        }
    }
}
