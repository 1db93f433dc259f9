import FobAccounts
import FobAppModels
import FobCodeList
import FobGTK
import FobIcons
import FobImages
import FobOTP
import FobVault

@MainActor func accountRow(at index: @escaping () -> Int, in workspace: WorkspaceModel) -> Row {
    let codes = workspace.codes
    let (row, account) = (Derived(codes.row(at: index())), Derived(codes.list.account(at: index())))
    let text = Derived(row.value.map(RowText.init) ?? RowText())
    let menu = MenuButton(icon: "view-more-symbolic", "More") {
        account.value.map { accountActions(for: $0, in: workspace) } ?? []
    }
    let names = HBox(spacing: 6) {
        Label(text.value.title).ellipsized().styled("heading")
        Icon("starred-symbolic", size: 12).visible(if: account.value?.isFavorite == true)
        Label(text.value.subtitle).ellipsized(beforeSiblings: true).styled("dim-label").fillingWidth()
    }
    func badge() -> Widget {
        Label(text.value.luck).styled("badge").aligned(.start, .center).visible(if: !text.value.luck.isEmpty)
    }
    let digits = HBox(spacing: 8) {
        Label(text.value.code).leftToRight().styled("code").styled("fresh", if: row.value?.isFresh == true)
        FirstThatFits {
            HBox(spacing: 8) {
                badge()
                Label(text.value.neighbors).leftToRight().textAtEnd().styled(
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
            "ending", if: row.value?.isExpiringSoon == true
        )
        .centered()
        .accessibleName("\(row.value?.secondsLeft ?? 0) seconds left").visible(
            if: account.value?.generator.period != nil)
        Icon("view-refresh-symbolic").styled("ring").visible(if: account.value?.generator.period == nil)
        menu.styled("flat").accessibleName("More for \(account.value?.label ?? "")")
    }
    return Row(child: content.padded(start: 12, end: 4, 6)).styled("account").accessibleName(
        text.value.accessibleName
    )
    .styled("current", if: row.value?.isSelected == true).styled("lucky", if: !text.value.luck.isEmpty)
    .onActivate {
        codes.list.select(index())
        if let account = account.value { Task { await codes.copy(account) } }
    }
    .onFocus { if codes.list.selection != index() { codes.list.select(index()) } }
    .onSecondaryClick(menu.open)
    .shortcuts([MenuAction("Menu", shortcut: Shortcuts.menu, run: menu.open)], .within)
    .reorderable(index: index) { source, target in Task { await codes.move(from: source, to: target) } }
}

/// The texts of a row, which change far less often than its ring.
private struct RowText: Equatable {
    var (title, subtitle, code, luck, neighbors, accessibleName) = ("", "", "", "", " \n ", "")

    init() {}

    init(_ row: CodeList.Row) {
        let account = row.account
        title = account.issuer.isEmpty ? account.label : account.issuer
        subtitle = ((account.issuer.isEmpty ? [] : [account.name]) + account.tags.map { "#\($0)" }).joined(
            separator: "  ")
        code = Code.grouped(row.code, orDots: account.generator.digits)
        (luck, accessibleName) = (row.luckyKind.map { "✦ \($0.displayName)" } ?? "", row.accessibleName)
        if let previous = row.previousCode, let next = row.nextCode {
            neighbors = "last \(Code.grouped(previous))\nnext \(Code.grouped(next))"
        }
    }
}

/// - Parameter account: `nil` for whichever is selected when a command runs.
@MainActor func accountActions(for account: Account?, in workspace: WorkspaceModel) -> [[MenuAction]] {
    let codes = workspace.codes
    var subject: Account? { account ?? codes.list.selected }
    func action(
        _ title: String, _ keys: String = "", if suits: @escaping (Account) -> Bool = { _ in true },
        _ run: @escaping @MainActor (Account) async -> Void
    ) -> MenuAction {
        MenuAction(title, shortcut: keys, if: subject.map(suits) == true) {
            if let subject { Task { await run(subject) } }
        }
    }
    return [
        [
            action("Copy Code", Shortcuts.copy, codes.copy),
            action("Copy Next Code", Shortcuts.copyNext, if: { $0.generator.period != nil }, codes.copyNext),
        ],
        [
            action("Edit", Shortcuts.edit, workspace.edit),
            action(
                account?.isFavorite == true ? "Unfavorite" : "Favorite", Shortcuts.favorite,
                codes.toggleFavorite),
            action("Show QR Code", "", workspace.showQRCode),
        ],
        [
            action("Move Up", Shortcuts.moveUp) { codes.move($0, by: -1) },
            action("Move Down", Shortcuts.moveDown) { codes.move($0, by: 1) },
        ],
        [action("Remove", Shortcuts.remove, codes.trash)],
    ]
}

/// An account's picture, or else its initial.
@MainActor func accountIcon(
    _ details: @escaping @autoclosure () -> AccountDetails?, _ bitmap: @escaping @autoclosure () -> Bitmap?
) -> Widget {
    accountIcon(monogram: details().map { Monogram(issuer: $0.issuer, name: $0.name) }, bitmap())
}

@MainActor func accountIcon(
    monogram: @escaping @autoclosure () -> Monogram?, _ bitmap: @escaping @autoclosure () -> Bitmap?
) -> Widget {
    let (monogram, bitmap) = (Derived(monogram()), Derived(bitmap()))
    return HBox {
        Label(monogram.value?.letter ?? "", isDecoration: true).textCentered().styled("tile", "initial")
            .visible(if: bitmap.value == nil).bind { label in
                for color in Monogram.colors.indices {
                    label.setStyle("color-\(color)", color == monogram.value?.colorIndex)
                }
            }
        Icon(size: 32, bitmap.value).styled("tile", "logo").styled("pale", if: bitmap.value?.isPale == true)
            .visible(if: bitmap.value != nil)
    }.centered()
}
