import FobAppModels
import FobGTK
import FobIcons
import FobLinux
import FobVault

@MainActor func passkeysPage(_ context: PageContext) -> Widget {
    let workspace = context.workspace
    let model = PasskeysModel(controller: context.controller)
    let all = Derived(model.all)
    let matches = Derived(model.matchingSearch(all.value))
    let list = VirtualList("Passkeys", count: matches.value.count) { index in
        passkeyRow(Derived(matches.value.dropFirst(index()).first), of: model)
    }
    let search = SearchField("Search Passkeys", text: Editable(model, \.search)) {}
    let setUp = MenuAction("Set Up Browser Extension") { workspace.showPreferences(at: .browser) }
    let useEverywhere = MenuAction("Set Up Virtual Security Key") { workspace.showPreferences(at: .browser) }
    let importing = MenuAction("Import Passkeys…", run: workspace.showImport)
    return VBox {
        context.header {
            Button(icon: PageID.securityKeys.icon, "Passkeys on a Security Key…", workspace.showKeyPasskeys)
            MenuButton(icon: "list-add-symbolic", "Add Passkeys") {
                [[setUp, useEverywhere, importing], [MenuAction("Open Fob's Browser", model.openBrowser)]]
            }
        }
        aboveList(search.padded(12, 0).marginTop(12)).visible(if: !all.value.isEmpty)
        list.navigable().visible(if: !matches.value.isEmpty)
        StatusPage(icon: "system-search-symbolic", "No Results", "Try a different search.").visible(
            if: matches.value.isEmpty && !all.value.isEmpty)
        StatusPage(
            icon: PageID.passkeys.icon, "No Passkeys",
            "A passkey signs you in without a password. With Fob's virtual security key or its browser extension, the passkeys that you create on websites are kept here."
        ) {
            Button(useEverywhere.title, run: useEverywhere.run).styled("pill", "suggested-action")
            Button(setUp.title, run: setUp.run).styled("pill")
            Button(importing.title, run: importing.run).styled("pill")
        }.visible(if: all.value.isEmpty)
    }.onShow { if all.value.isEmpty { $0.focusWithin() } else { search.focus() } }
}

@MainActor private func passkeyRow(_ passkey: Derived<Passkey?>, of model: PasskeysModel) -> Row {
    var label: String { passkey.value?.label ?? "" }
    let menu = MenuButton(icon: "view-more-symbolic", "More") {
        guard let passkey = passkey.value else { return [] }
        return [
            [
                MenuAction("The Site Rejects This Passkey…", if: model.mayHaveWrongFlags(passkey)) {
                    await model.toggleBackupFlags(of: passkey)
                }
            ],
            [MenuAction("Move to Trash") { await model.trash(passkey) }],
        ]
    }
    let content = HBox(spacing: 12) {
        accountIcon(monogram: passkey.value?.monogram, nil)
        VBox {
            Label(passkey.value?.relyingParty.title ?? "").ellipsizedAtStart().styled("heading")
            Label(passkey.value?.name ?? "").ellipsized()
            Label(passkey.value?.addedAt.map { "Added \(TimeFormat.date($0))" } ?? "").ellipsized()
                .styled("caption", "dim-label")
        }.fillingWidth().aligned(.fill, .center)
        menu.styled("flat").accessibleName("More for \(label)")
    }
    return Row(child: content.padded(start: 12, end: 6, 8)).accessibleName(label).onSecondaryClick(menu.open)
        .shortcuts([MenuAction("Menu", shortcut: Shortcuts.menu, run: menu.open)], .within)
}

extension Passkey {
    var monogram: Monogram {
        relyingParty.isSite
            ? Monogram(rpID: rpID, name: name) : Monogram(issuer: relyingParty.title, name: name)
    }
}

extension Monogram {
    /// The initial is that of the site's name, and not of a subdomain such as `accounts` or a suffix such as `co.uk`.
    init(rpID: String, name: String) {
        let labels: [Substring] = rpID.split(separator: ".")
        let siteName = labels.dropLast().last { $0.count > 3 }
        self.init(issuer: siteName.map(String.init) ?? rpID, name: name)
    }
}
