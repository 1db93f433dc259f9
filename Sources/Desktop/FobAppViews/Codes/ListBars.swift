import FobAppModels
import FobCodeList
import FobGTK
import FobSession
import FobText

/// The header bar of the list, which turns into the selection's while accounts are being selected.
@MainActor func listHeader(_ context: PageContext) -> Widget {
    let workspace = context.workspace
    let codes = workspace.codes
    let selection = workspace.selection
    let title = Label(selection.isActive ? selection.title : codes.list.scope.title).ellipsized().styled(
        "title")
    return context.header(title) {
        Switcher(selection.isActive) { isSelecting in
            guard !isSelecting else { return Button("Cancel", run: selection.end).singleLine() }
            return HBox(spacing: 6) {
                context.addActions.menuButton
                MenuButton(icon: "view-more-symbolic", "List Options") { listOptions(in: workspace) }
            }
        }
    }
}

@MainActor private func listOptions(in workspace: WorkspaceModel) -> [[MenuAction]] {
    let codes = workspace.codes
    var sections = [
        [MenuAction("Select Accounts", run: workspace.selection.begin)],
        ListOrder.allCases.map { order in
            MenuAction(order.menuTitle) { await codes.setOrder(order) }.marked(.radio(codes.order == order))
        },
        [
            MenuAction("Compact List") { await codes.setCompact(!codes.isCompact) }.marked(
                .check(codes.isCompact)),
            MenuAction("Hide Codes", shortcut: Shortcuts.hide) { codes.list.hidesCodes.toggle() }
                .marked(.check(codes.list.hidesCodes)),
        ],
    ]
    if case .tag(let tag) = codes.list.scope { sections.append(tagActions(for: tag, in: workspace)) }
    return sections
}

/// The search field, and the countdown that most accounts share.
@MainActor func searchBar(_ search: SearchField, codes: CodesModel) -> Widget {
    let countdown = HBox(spacing: 6) {
        ProgressRing(Double(codes.secondsLeftInCommonPeriod) / Double(CodesModel.commonPeriod))
            .styled("ring").styled("expiring", if: codes.isCommonPeriodEnding).centered()
            .accessibleName(timeLeftText(seconds: codes.secondsLeftInCommonPeriod))
        Label("\(codes.secondsLeftInCommonPeriod) s", isDecoration: true).styled("seconds", "numeric")
    }.tooltip("Time until the codes change")
    let content = HBox(spacing: 12) {
        search
        countdown
    }
    return VBox { aboveList(content.padded(12, 6)) }.styled("search-bar")
}

/// Gives a widget the width of the list's one column.
@MainActor func aboveList(_ widget: Widget) -> Widget {
    Clamp(width: VirtualList.columnWidth, widget).withoutEasing().growingWithText()
}

func timeLeftText(seconds: UInt64) -> String {
    plural(seconds, one: "1 second left", other: "\(seconds) seconds left")
}

/// What can be done with the selected accounts.
@MainActor struct SelectionActions {
    let tag: MenuAction
    let export: MenuAction
    let trash: MenuAction
    private let selection: SelectionModel

    init(_ workspace: WorkspaceModel) {
        let selection = workspace.selection
        self.selection = selection
        tag = MenuAction("Tag…", shortcut: Shortcuts.tag, if: selection.isActive, run: workspace.tagSelection)
        export = MenuAction(
            "Export…", shortcut: Shortcuts.export, if: selection.isActive, run: workspace.exportSelection)
        trash = MenuAction(
            "Move to Trash", shortcut: Shortcuts.trash, if: selection.isActive, selection.trash)
    }

    var bar: Widget {
        lazily(if: selection.isActive) {
            HBox(spacing: 6) {
                Button("Select All", run: selection.selectAll).styled("flat").aligned(.start).fillingWidth()
                HBox(spacing: 6) {
                    for action in [tag, export] { Button(action.title, run: action.run).singleLine() }
                    Button(icon: "user-trash-symbolic", trash.title, run: trash.run).styled(
                        "destructive-action")
                }.enabled(if: !selection.accounts.isEmpty)
            }.styled("selection-bar")
        }
    }
}
