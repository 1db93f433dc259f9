import FobAccounts
import FobAppModels
import FobCodeList
import FobGTK
import FobIcons
import FobImages
import FobOTP
import FobVault

@MainActor func accountRow(at place: @escaping () -> Int, in workspace: Workspace) -> Row {
    let codes = workspace.codes
    let (row, account) = (Derived(codes.row(at: place())), Derived(codes.list.account(at: place())))
    let look = Derived(row.value.map(Look.init) ?? Look())
    let menu = MenuButton(icon: "view-more-symbolic", "More") {
        account.value.map { accountCommands(for: $0, in: workspace) } ?? []
    }
    let names = Line(spacing: 6) {
        Label(look.value.title).shortening().styled("heading")
        Icon("starred-symbolic", size: 12).visible(if: account.value?.isFavorite == true)
        Label(look.value.subtitle).shortening(sooner: true).styled("dim-label").wide()
    }
    func badge() -> Widget {
        Label(look.value.luck).styled("badge").aligned(.start, .center).visible(if: !look.value.luck.isEmpty)
    }
    let digits = Line(spacing: 8) {
        Label(look.value.code).leftToRight().styled("code").styled("fresh", if: row.value?.isFresh == true)
        FirstThatFits {
            Line(spacing: 8) {
                badge()
                Label(look.value.neighbours).leftToRight().toTheEnd().styled(
                    "caption", "numeric", "dim-label"
                ).wide()
            }
            Line { badge() }
        }.wide()
    }
    let content = Line(spacing: 10) {
        accountIcon(account.value?.entry, account.value.flatMap(workspace.icons.bitmap))
        Column {
            names.bind { $0.tooltip(account.value?.label ?? "") }
            digits
        }.wide()
        Ring(row.value?.share ?? 0).styled("ring").styled("ending", if: row.value?.isEnding == true).centred()
            .named("\(row.value?.secondsLeft ?? 0) seconds left").visible(
                if: account.value?.generator.period != nil)
        Icon("view-refresh-symbolic").styled("ring").visible(if: account.value?.generator.period == nil)
        menu.styled("flat").named("More for \(account.value?.label ?? "")")
    }
    return Row(child: content.padded(start: 12, end: 4, 6)).styled("account").named(look.value.spoken)
        .styled("current", if: row.value?.isSelected == true).styled("lucky", if: !look.value.luck.isEmpty)
        .onActivate {
            codes.list.select(place())
            if let account = account.value { Task { await codes.copy(account) } }
        }
        .onFocus { if codes.list.selection != place() { codes.list.select(place()) } }
        .onSecondaryClick(menu.open)
        .shortcuts([Command("Menu", keys: Keys.menu, run: menu.open)], .within)
        .reorderable(place: place) { source, target in Task { await codes.move(from: source, to: target) } }
}

/// The texts of a row, which change far less often than its ring.
private struct Look: Equatable {
    var (title, subtitle, code, luck, neighbours, spoken) = ("", "", "", "", " \n ", "")

    init() {}

    init(_ row: CodeList.Row) {
        let account = row.account
        title = account.issuer.isEmpty ? account.label : account.issuer
        subtitle = ((account.issuer.isEmpty ? [] : [account.name]) + account.tags.map { "#\($0)" }).joined(
            separator: "  ")
        code = Code.grouped(row.code, orDots: account.generator.digits)
        (luck, spoken) = (row.luck.map { "✦ \($0.heading)" } ?? "", row.spoken)
        if let previous = row.previousCode, let next = row.nextCode {
            neighbours = "last \(Code.grouped(previous))\nnext \(Code.grouped(next))"
        }
    }
}

/// - Parameter account: `nil` for whichever is selected when a command runs.
@MainActor func accountCommands(for account: Account?, in workspace: Workspace) -> [[Command]] {
    let codes = workspace.codes
    var subject: Account? { account ?? codes.list.selected }
    func command(
        _ title: String, _ keys: String = "", if suits: @escaping (Account) -> Bool = { _ in true },
        _ run: @escaping @MainActor (Account) async -> Void
    ) -> Command {
        Command(title, keys: keys, if: subject.map(suits) == true) {
            if let subject { Task { await run(subject) } }
        }
    }
    return [
        [
            command("Copy Code", Keys.copy, codes.copy),
            command("Copy Next Code", Keys.copyNext, if: { $0.generator.period != nil }, codes.copyNext),
        ],
        [
            command("Edit", Keys.edit, workspace.edit),
            command(
                account?.isFavorite == true ? "Unfavourite" : "Favourite", Keys.favourite,
                codes.toggleFavourite),
            command("Show QR Code", "", workspace.showQRCode),
        ],
        [
            command("Move Up", Keys.moveUp) { codes.move($0, by: -1) },
            command("Move Down", Keys.moveDown) { codes.move($0, by: 1) },
        ],
        [command("Remove", Keys.remove, codes.trash)],
    ]
}

/// An account's picture, or else its initial.
@MainActor func accountIcon(
    _ entry: @escaping @autoclosure () -> Entry?, _ bitmap: @escaping @autoclosure () -> Bitmap?
) -> Widget {
    accountIcon(initial: entry().map { Initial(issuer: $0.issuer, name: $0.name) }, bitmap())
}

@MainActor func accountIcon(
    initial: @escaping @autoclosure () -> Initial?, _ bitmap: @escaping @autoclosure () -> Bitmap?
) -> Widget {
    let (initial, bitmap) = (Derived(initial()), Derived(bitmap()))
    return Line {
        Label(initial.value?.letter ?? "", isDecoration: true).inTheMiddle().styled("tile", "initial")
            .visible(if: bitmap.value == nil).bind { label in
                for colour in Initial.colours.indices {
                    label.setStyle("colour-\(colour)", colour == initial.value?.colour)
                }
            }
        Icon(size: 32, bitmap.value).styled("tile", "logo").styled("pale", if: bitmap.value?.isPale == true)
            .visible(if: bitmap.value != nil)
    }.centred()
}
