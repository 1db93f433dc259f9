import FobAccounts
import FobAppModels
import FobCodeList
import FobGTK
import FobLucky
import FobOTP
import FobVault

/// The most tags that a row shows. The details have them all.
private let tagLimit = 3

@MainActor func accountRow(at index: @escaping () -> Int, layout: CodeRowLayout, in workspace: WorkspaceModel)
    -> Row
{
    let codes = workspace.codes
    let selection = workspace.selection
    let row = Derived(codes.row(at: index()))
    let account = Derived(codes.list.account(at: index()))
    let isJustCopied = Derived(account.value.map { $0.id == workspace.controller.toasts.justCopied } ?? false)
    let isChecked = Derived(account.value.map(selection.contains) ?? false)
    let luckyTitle = Derived(row.value?.luckyKind?.title)
    let spokenName = Derived(row.value?.accessibleName ?? "")
    let hasBackupCodes = Derived((account.value?.backupCodeCount.total ?? 0) > 0)

    let menu = MenuButton(icon: "view-more-symbolic", "More") {
        account.value.map { accountActions(for: $0, in: workspace) } ?? []
    }.accessibleName("More for \(account.value?.label ?? "")")
    let marks = [
        lazily(if: account.value?.isFavorite ?? false) {
            Icon("starred-symbolic").styled("mark").tooltip("Favorite")
        },
        lazily(if: hasBackupCodes.value) {
            Icon("format-justify-left-symbolic").styled("mark").tooltip("Has backup codes")
        },
        Switcher(luckyTitle.value) { $0.map { Label("✦ \($0)").styled("badge") } },
    ]
    let tags = (0..<tagLimit).map { position in
        var tag: String? { account.value?.tags.dropFirst(position).first }
        return lazily(if: tag != nil) { Label(tag ?? "").styled("tag") }
    }
    let content = HBox {
        lazily(if: selection.isActive) {
            CheckBox(
                "Select \(account.value?.label ?? "")",
                isOn: Editable(get: { isChecked.value }, set: { _ in selection.toggle(at: index()) })
            )
            .styled("selection-mode").padded(start: 8, end: 0, 0).centered().ignoringClicks()
        }
        layout.content(
            Derived(row.value.map { CodeRowText($0, isJustCopied: isJustCopied.value) } ?? CodeRowText()),
            icon: accountIcon(account.value?.details, account.value.flatMap(workspace.icons.bitmap)),
            marks: marks, tags: tags, ring: accountRing(account, row), menu: menu
        )
    }
    return Row(child: content).styled("account")
        .accessibleName(
            spokenName.value + (hasBackupCodes.value ? ", has backup codes" : "")
                + (isChecked.value ? ", selected" : "")
        )
        .styled("current", if: row.value?.isSelected ?? false)
        .styled("lucky", if: luckyTitle.value != nil)
        .styled("copied", if: isJustCopied.value)
        .onActivate { if let account = account.value { Task { await workspace.activate(account) } } }
        .onSelectingClick(
            toggle: { selection.toggle(at: index()) }, extend: { selection.extend(to: index()) }
        )
        .onFocus { if codes.list.selection != index() { codes.list.select(index()) } }
        .onSecondaryClick(menu.open)
        .shortcuts([MenuAction("Menu", shortcut: Shortcuts.menu, run: menu.open)], .within)
        .reorderable(index: index) { source, target in Task { await codes.move(from: source, to: target) } }
}

@MainActor private func accountRing(_ account: Derived<Account?>, _ row: Derived<CodeList.Row?>) -> Widget {
    enum Kind { case shared, own, counter }
    var kind: Kind {
        guard let generator = account.value?.generator else { return .shared }
        return generator.period.map { $0 == CodesModel.commonPeriod ? .shared : .own } ?? .counter
    }
    return Switcher(kind) { kind in
        switch kind {
        case .shared: nil
        case .counter: Icon("view-refresh-symbolic").styled("ring", "small").tooltip("Click for a new code")
        case .own:
            ownRing(
                fraction: row.value?.fractionRemaining ?? 0,
                name: timeLeftText(seconds: row.value?.secondsLeft ?? 0)
            )
            .styled("expiring", if: row.value?.isExpiringSoon ?? false)
        }
    }
}

extension CodeRowText {
    fileprivate init(_ row: CodeList.Row, isJustCopied: Bool) {
        let account = row.account
        let nextCode = row.isExpiringSoon ? row.nextCode : nil
        self.init(
            title: account.issuer.isEmpty ? account.label : account.issuer,
            subtitle: account.issuer.isEmpty ? "" : account.name,
            code: Code.grouped(row.code, orDots: account.generator.digits),
            note: isJustCopied ? "Copied" : nextCode.map { "next \(Code.grouped($0))" } ?? "",
            hasTags: !account.tags.isEmpty)
    }
}
