import FobAppModels
import FobGTK
import FobLinux
import FobVault

@MainActor func passkeysPage(_ context: PageContext) -> Widget {
    let model = PasskeysModel(controller: context.controller)
    let all = Derived(model.all)
    let shown = Derived(model.shown(of: all.value))
    let list = VirtualList("Passkeys", count: shown.value.count) { index in
        let passkey = Derived(shown.value.dropFirst(index()).first)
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
                Button(icon: "user-trash-symbolic", "Remove") {
                    if let passkey = passkey.value { await model.remove(passkey) }
                }
                .styled("flat").accessibleName("Remove \(label)")
            }.padded(12, 8)
        ).accessibleName(label)
    }
    return VBox {
        context.header { Button(icon: "web-browser-symbolic", "Open the Browser", model.openBrowser) }
        Clamp(SearchField("Search Passkeys", text: Editable(model, \.search)) {}.padded(12, 0).marginTop(12))
            .visible(if: !all.value.isEmpty)
        list.navigable().visible(if: !shown.value.isEmpty)
        StatusPage(icon: "system-search-symbolic", "Nothing Matches", "").visible(
            if: shown.value.isEmpty && !all.value.isEmpty)
        StatusPage(
            icon: "avatar-default-symbolic", "No Passkeys",
            "Make one at a site in Fob's browser, or import those that you have."
        ) {
            Button("Open the Browser", model.openBrowser).styled("pill")
        }.visible(if: all.value.isEmpty)
    }.onShow { $0.focusWithin() }
}
