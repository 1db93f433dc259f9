import FobAccounts
import FobAppModels
import FobCodeList
import FobGTK
import FobHardware
import FobIcons
import FobKeyAccounts
import FobVault

@MainActor func keyAccountRow(
    _ id: RecordID, of section: SecurityKeySection, layout: CodeRowLayout, in workspace: WorkspaceModel
) -> Row {
    let row = Derived(section.row(of: id))
    let issuer = row.value?.issuer ?? ""
    let name = row.value?.name ?? ""
    let label = AccountDetails.label(issuer: issuer, name: name)
    let code = Derived(workspace.codes.list.hidesCodes ? nil : row.value?.code)
    var isJustCopied: Bool { workspace.controller.toasts.justCopied == id }
    var hint: String { row.value?.hint ?? "" }
    var account: KeyAccount? { section.accounts.first { $0.id == id } }
    func copy() async { await workspace.copyFromList { await section.copy(id) } }

    let text = Derived(
        CodeRowText(
            title: issuer.isEmpty ? label : issuer, subtitle: issuer.isEmpty ? "" : name,
            code: Code.grouped(code.value, orDots: row.value?.digits ?? 6),
            note: isJustCopied ? "Copied" : hint))
    // The key's own page has no countdown above the list.
    let period = account?.credential.period
    let followsCountdown = workspace.page == .codes && period == CodesModel.commonPeriod
    let ring = lazily(if: row.value?.fractionRemaining != nil && !followsCountdown) {
        ownRing(fraction: row.value?.fractionRemaining ?? 0, name: "Time left")
    }
    let menu = MenuButton(icon: "view-more-symbolic", "More for \(label)") {
        [
            [MenuAction("Copy Code", copy)],
            [
                MenuAction("Backup Codes", if: workspace.hasVault) {
                    if let account { workspace.showBackupCodes(ofKeyAccount: account.backupCodeOwner) }
                },
                MenuAction("The Site Rejects My Code") {
                    if let account { workspace.showRejectedCodeHelp(forKeyAccount: account) }
                },
            ],
            [
                MenuAction("Rename", if: section.isUsable) { workspace.rename(id, on: section) },
                MenuAction("Erase…", if: section.isUsable) { await section.erase(id) },
            ],
        ]
    }
    let icon = accountIcon(
        monogram: Monogram(issuer: issuer, name: name),
        workspace.icons.bitmap(of: Brand(issuer: issuer, hosts: [])))
    return Row(child: layout.content(text, icon: icon, ring: ring, menu: menu))
        .styled("account").styled("copied", if: isJustCopied)
        .styled(
            "current", if: workspace.codes.list.bestMatchOnKey == id && !workspace.codes.list.filter.isEmpty
        )
        .accessibleName(
            "\(label), \(code.value?.map(String.init).joined(separator: " ") ?? hint), on \(section.title)"
        )
        .onActivate { Task { await copy() } }
        .onSecondaryClick(menu.open)
        .shortcuts([MenuAction("Menu", shortcut: Shortcuts.menu, run: menu.open)], .within)
}
