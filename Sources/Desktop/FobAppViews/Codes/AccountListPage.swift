import FobAppModels
import FobCodeList
import FobGTK
import FobMaintenance
import FobVault

@MainActor struct AccountListPage {
    private let frame: PageContext
    private let codes: CodesModel
    private let search: SearchField
    private let list: VirtualList

    init(_ frame: PageContext) {
        let codes = frame.workspace.codes
        (self.frame, self.codes) = (frame, codes)
        search = SearchField("Search", text: Editable(codes, \.list.filter)) {
            Task { await frame.workspace.copyBestMatch() }
        }
        list = VirtualList(
            "Accounts", count: codes.list.matchCount,
            header: securityKeySections(frame.workspace, filter: codes.list.filter).styled("above-list")
        ) { accountRow(at: $0, in: frame.workspace) }
    }

    var view: Widget {
        let hiding = ToggleButton(
            icon: codes.list.hidesCodes ? "view-conceal-symbolic" : "view-reveal-symbolic", "Hide Codes",
            isOn: Editable(codes, \.list.hidesCodes))
        let page = VBox {
            frame.header(Clamp(width: 400, search).fillingWidth()) {
                hiding
                addButton(frame)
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
            guard list.rowContainer.containsFocus, let place = codes.list.selection,
                list.row(at: place)?.containsFocus != true
            else { return }
            if list.row(at: place)?.focus() != true { search.focus() }
        }
        // Where keys mean something else in the search field, they work only in the list.
        list.rowContainer.shortcuts(movements(Movement.inList), .beforeChildren)
        search.shortcuts(
            movements(Movement.anywhere) + [escape, undoCommand(frame)]
                + frame.addingCommands.joined().filter { $0.shortcut == Shortcuts.paste }, .beforeChildren)
        for command in accountCommands(for: nil, in: frame.workspace).flatMap(\.self) {
            list.rowContainer.shortcuts([command], .beforeChildren)
            if ![Shortcuts.remove, Shortcuts.copy].contains(command.shortcut) {
                search.shortcuts([command], .beforeChildren)
            }
        }
        return page.shortcuts([
            escape, undoCommand(frame), MenuAction("Search", shortcut: Shortcuts.search) { search.focus() },
            MenuAction("Hide Codes", shortcut: Shortcuts.hide) { codes.list.hidesCodes.toggle() },
        ]).onShow { page in
            search.captureTyping(in: frame.flap ?? page)
            focusSelection()
        }
    }

    private var hasMatches: Bool {
        codes.list.matchCount > 0 || frame.workspace.hasKeyMatch || codes.list.filter.isEmpty
    }

    private var escape: MenuAction {
        MenuAction("Clear", shortcut: "Escape") {
            (codes.list.filter, codes.list.scope) = ("", .all)
            MainLoop.soon(focusSelection)
        }
    }

    private var notes: Widget {
        let (shell, tips) = (frame.controller, TipsModel(shell: frame.controller))
        let safety = frame.workspace.safety
        return VBox {
            Switcher(shell.contents.isSyncPaused) { isPaused in
                guard isPaused else { return nil }
                return note("Sync is paused: the passphrase was changed on another computer.") {
                    Button("Resume") { await shell.attempt("Still Paused") { _ = try $0.syncNow() } }.aligned(
                        .end, .center)
                }
            }
            lostCodeNote(frame.workspace.unlockModel)
            Switcher(safety.note) { finding in
                finding.map { finding in
                    note(finding.message.appText) {
                        Button(icon: "window-close-symbolic", "Dismiss Warning") {
                            await safety.dismiss(finding)
                        }
                        .styled("flat", "circular").aligned(.end, .center)
                    }
                }
            }
            Switcher(safety.occasion) { _ in VBox {}.task(safety.check) }
            Switcher(safety.note == nil ? tips.current : nil) { tip in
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
