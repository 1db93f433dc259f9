import FobAppModels
import FobCodeList
import FobGTK
import FobMaintenance
import FobVault

@MainActor struct AccountListPage {
    private let context: PageContext
    private let codes: CodesModel
    private let search: SearchField
    private let list: VirtualList

    init(_ context: PageContext) {
        let codes = context.workspace.codes
        (self.context, self.codes) = (context, codes)
        search = SearchField("Search", text: Editable(codes, \.list.filter)) {
            Task { await context.workspace.copyBestMatch() }
        }
        list = VirtualList(
            "Accounts", count: codes.list.matchCount,
            header: securityKeySections(context.workspace, filter: codes.list.filter).styled("above-list")
        ) { accountRow(at: $0, in: context.workspace) }
    }

    var view: Widget {
        let hiding = ToggleButton(
            icon: codes.list.hidesCodes ? "view-conceal-symbolic" : "view-reveal-symbolic", "Hide Codes",
            isOn: Editable(codes, \.list.hidesCodes))
        let page = VBox {
            context.header(Clamp(width: 400, search).fillingWidth()) {
                hiding
                addButton(context)
            }
            Clamp(notes.padded(12, 0))
            list.visible(if: hasMatches)
            Switcher(!hasMatches) {
                $0
                    ? StatusPage(
                        icon: "system-search-symbolic", "No Matches", "Try other words, or press Escape.")
                    : nil
            }
        }
        followSelection()
        search.bind { if codes.copyCount > 0 { $0.selectAll() } }
        // Scrolling gives the row that has the focus another account. The focus stays with the selection, or leaves the list.
        list.onScroll = { [codes, search, unowned list] in
            guard list.rowContainer.containsFocus, let index = codes.list.selection,
                list.row(at: index)?.containsFocus != true
            else { return }
            if list.row(at: index)?.focus() != true { search.focus() }
        }
        // Where keys mean something else in the search field, they work only in the list.
        list.rowContainer.shortcuts(movements(Movement.inList), .beforeChildren)
        search.shortcuts(
            movements(Movement.anywhere) + [escape, undoAction(context)]
                + context.addActions.joined().filter { $0.shortcut == Shortcuts.paste }, .beforeChildren)
        for action in accountActions(for: nil, in: context.workspace).flatMap(\.self) {
            list.rowContainer.shortcuts([action], .beforeChildren)
            if ![Shortcuts.remove, Shortcuts.copy].contains(action.shortcut) {
                search.shortcuts([action], .beforeChildren)
            }
        }
        return page.shortcuts([
            escape, undoAction(context), MenuAction("Search", shortcut: Shortcuts.search) { search.focus() },
            MenuAction("Hide Codes", shortcut: Shortcuts.hide) { codes.list.hidesCodes.toggle() },
        ]).onShow { page in
            search.captureTyping(in: context.flap ?? page)
            focusSelection()
        }
    }

    private var hasMatches: Bool {
        codes.list.matchCount > 0 || context.workspace.hasKeyMatch || codes.list.filter.isEmpty
    }

    private var escape: MenuAction {
        MenuAction("Clear", shortcut: "Escape") {
            (codes.list.filter, codes.list.scope) = ("", .all)
            MainLoop.soon(focusSelection)
        }
    }

    private var notes: Widget {
        let (controller, tips) = (context.controller, TipsModel(controller: context.controller))
        let safety = context.workspace.safety
        return VBox {
            Switcher(controller.contents.isSyncPaused) { isPaused in
                guard isPaused else { return nil }
                return note("Sync is paused: the passphrase was changed on another computer.") {
                    Button("Resume") { await controller.attempt("Still Paused") { _ = try $0.syncNow() } }
                        .aligned(
                            .end, .center)
                }
            }
            unconfirmedRecoveryCodeBanner(context.workspace.unlockModel)
            Switcher(safety.warning) { diagnostic in
                diagnostic.map { diagnostic in
                    note(diagnostic.message.appText) {
                        Button(icon: "window-close-symbolic", "Dismiss Warning") {
                            await safety.dismiss(diagnostic)
                        }
                        .styled("flat", "circular").aligned(.end, .center)
                    }
                }
            }
            Switcher(safety.checkTrigger) { _ in VBox {}.task(safety.check) }
            Switcher(safety.warning == nil ? tips.current : nil) { tip in
                tip.map {
                    note($0) {
                        Button(icon: "window-close-symbolic", "Dismiss Tip", tips.dismiss).styled(
                            "flat", "circular")
                    }
                }
            }
            Switcher(codes.scopes) { scopes in
                let chips = HBox(spacing: 6) {
                    for scope in scopes {
                        ToggleButton(
                            scope.title,
                            isOn: Editable(
                                get: { codes.list.scope == scope },
                                set: { codes.list.scope = $0 ? scope : .all })
                        ).styled("chip")
                    }
                }
                return scopes.isEmpty ? nil : ScrollView(sideways: true, chips).marginTop(12)
            }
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

    /// The focus follows the selection, so that a screen reader does too.
    private func focusSelection() {
        let row = list.reveal(codes.list.selection ?? 0)
        MainLoop.flush()
        if codes.list.selection == nil || codes.list.matchCount == 0 || row?.focus() != true {
            search.focus()
        }
    }

    private func followSelection() {
        var shown: [String] = []
        list.bind { list in
            let state = ["\(codes.list.selection ?? -1)", codes.list.filter]
            guard state != shown else { return }
            shown = state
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
