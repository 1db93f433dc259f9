import FobAppModels
import FobGTK
import FobLinux
import FobVault

@MainActor func passkeysPage(_ frame: PageContext) -> Widget {
    let screen = PasskeysModel(controller: frame.controller)
    let all = Derived(screen.all)
    let shown = Derived(screen.shown(of: all.value))
    let list = VirtualList("Passkeys", count: shown.value.count) { place in
        let passkey = Derived(shown.value.dropFirst(place()).first)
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
                    if let passkey = passkey.value { await screen.toggleBackupFlags(of: passkey) }
                }
                .styled("flat").accessibleName("Backup Flags of \(label)")
                Button(icon: "user-trash-symbolic", "Remove") {
                    if let passkey = passkey.value { await screen.remove(passkey) }
                }
                .styled("flat").accessibleName("Remove \(label)")
            }.padded(12, 8)
        ).accessibleName(label)
    }
    return VBox {
        frame.header { Button(icon: "web-browser-symbolic", "Open the Browser", screen.openBrowser) }
        Clamp(SearchField("Search Passkeys", text: Editable(screen, \.search)) {}.padded(12, 0).marginTop(12))
            .visible(if: !all.value.isEmpty)
        list.navigable().visible(if: !shown.value.isEmpty)
        StatusPage(icon: "system-search-symbolic", "Nothing Matches", "").visible(
            if: shown.value.isEmpty && !all.value.isEmpty)
        StatusPage(
            icon: "avatar-default-symbolic", "No Passkeys",
            "Make one at a site in Fob's browser, or import those that you have."
        ) {
            Button("Open the Browser", screen.openBrowser).styled("pill")
        }.visible(if: all.value.isEmpty)
    }.onShow { $0.focusWithin() }
}
