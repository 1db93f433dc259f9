import FobAppModels
import FobGTK
import FobLinux
import FobVault

@MainActor func passkeysPage(_ context: PageContext) -> Widget {
    let model = PasskeysModel(controller: context.controller)
    let all = Derived(model.all)
    let matches = Derived(model.matchingSearch(all.value))
    let list = VirtualList("Passkeys", count: matches.value.count) { index in
        let passkey = Derived(matches.value.dropFirst(index()).first)
        var label: String { passkey.value?.label ?? "" }
        return Row(
            child: HBox(spacing: 10) {
                VBox {
                    Label(passkey.value?.rpID ?? "").ellipsizedAtStart()
                    Label(
                        "\(passkey.value?.name ?? "") · added \(TimeFormat.localToTheMinute(passkey.value?.addedAt ?? 0))"
                    ).ellipsized().styled("caption", "dim-label")
                }.fillingWidth().aligned(.fill, .center)
                Button(icon: "emblem-system-symbolic", "Backup Flags…") {
                    if let passkey = passkey.value { await model.toggleBackupFlags(of: passkey) }
                }
                .styled("flat").accessibleName("Backup Flags of \(label)")
                Button(icon: "user-trash-symbolic", "Move to Trash") {
                    if let passkey = passkey.value { await model.trash(passkey) }
                }
                .styled("flat").accessibleName("Move \(label) to Trash")
            }.padded(12, 8)
        ).accessibleName(label)
    }
    return VBox {
        context.header { Button(icon: "web-browser-symbolic", "Open Browser", model.openBrowser) }
        Clamp(SearchField("Search Passkeys", text: Editable(model, \.search)) {}.padded(12, 0).marginTop(12))
            .visible(if: !all.value.isEmpty)
        list.navigable().visible(if: !matches.value.isEmpty)
        StatusPage(icon: "system-search-symbolic", "No Results", "Try a different search.").visible(
            if: matches.value.isEmpty && !all.value.isEmpty)
        StatusPage(
            icon: PageID.passkeys.icon, "No Passkeys",
            "Create a passkey on a website, with Fob's browser or its browser extension. You can also import passkeys from another app."
        ) {
            Button("Open Browser", model.openBrowser).styled("pill")
        }.visible(if: all.value.isEmpty)
    }.onShow { $0.focusWithin() }
}
