import FobAccounts
import FobAppModels
import FobCodeList
import FobGTK
import FobLucky
import FobOTP
import FobText
import FobVault

@MainActor func accountRow(at index: @escaping () -> Int, in workspace: WorkspaceModel) -> Row {
    let codes = workspace.codes
    let row = Derived(codes.row(at: index()))
    let account = Derived(codes.list.account(at: index()))
    let text = Derived(row.value.map(RowText.init) ?? RowText())
    let menu = MenuButton(icon: "view-more-symbolic", "More") {
        account.value.map { accountActions(for: $0, in: workspace) } ?? []
    }
    let names = HBox(spacing: 6) {
        Label(text.value.title).ellipsized().styled("heading")
        Icon("starred-symbolic", size: 12).visible(if: account.value?.isFavorite ?? false)
        Label(text.value.subtitle).ellipsized(beforeSiblings: true).styled("dim-label").fillingWidth()
    }
    func badge() -> Widget {
        Label(text.value.luckyBadge).styled("badge").aligned(.start, .center).visible(
            if: !text.value.luckyBadge.isEmpty)
    }
    let digits = HBox(spacing: 8) {
        Label(text.value.code).leftToRight().styled("code").styled("fresh", if: row.value?.isFresh ?? false)
        FirstThatFits {
            HBox(spacing: 8) {
                badge()
                Label(text.value.adjacentCodes).leftToRight().textAtEnd().styled(
                    "caption", "numeric", "dim-label"
                ).fillingWidth()
            }
            HBox { badge() }
        }.fillingWidth()
    }
    let content = HBox(spacing: 10) {
        accountIcon(account.value?.details, account.value.flatMap(workspace.icons.bitmap))
        VBox {
            names.bind { $0.tooltip(account.value?.label ?? "") }
            digits
        }.fillingWidth()
        ProgressRing(row.value?.fractionRemaining ?? 0).styled("ring").styled(
            "expiring", if: row.value?.isExpiringSoon ?? false
        )
        .centered()
        .accessibleName(timeLeftText(seconds: row.value?.secondsLeft ?? 0)).visible(
            if: account.value?.generator.period != nil)
        Icon("view-refresh-symbolic").styled("ring").visible(if: account.value?.generator.period == nil)
        menu.styled("flat").accessibleName("More for \(account.value?.label ?? "")")
    }
    return Row(child: content.padded(start: 12, end: 4, 6)).styled("account").accessibleName(
        text.value.accessibleName
    )
    .styled("current", if: row.value?.isSelected ?? false).styled("lucky", if: !text.value.luckyBadge.isEmpty)
    .onActivate {
        codes.list.select(index())
        if let account = account.value { Task { await codes.copy(account) } }
    }
    .onFocus { if codes.list.selection != index() { codes.list.select(index()) } }
    .onSecondaryClick(menu.open)
    .shortcuts([MenuAction("Menu", shortcut: Shortcuts.menu, run: menu.open)], .within)
    .reorderable(index: index) { source, target in Task { await codes.move(from: source, to: target) } }
}

private func timeLeftText(seconds: UInt64) -> String {
    plural(seconds, one: "1 second left", other: "\(seconds) seconds left")
}

/// The texts of a row, which change far less often than its ring.
private struct RowText: Equatable {
    var title = ""
    var subtitle = ""
    var code = ""
    var luckyBadge = ""
    /// The previous and next codes. Without them it is two blank lines, so that all rows have the same height.
    var adjacentCodes = " \n "
    var accessibleName = ""

    init() {}

    init(_ row: CodeList.Row) {
        let account = row.account
        title = account.issuer.isEmpty ? account.label : account.issuer
        subtitle = ((account.issuer.isEmpty ? [] : [account.name]) + account.tags.map { "#\($0)" }).joined(
            separator: "  ")
        code = Code.grouped(row.code, orDots: account.generator.digits)
        luckyBadge = row.luckyKind.map { "✦ \($0.title)" } ?? ""
        accessibleName = row.accessibleName
        if let previous = row.previousCode, let next = row.nextCode {
            adjacentCodes = "previous \(Code.grouped(previous))\nnext \(Code.grouped(next))"
        }
    }
}
