import FobAppModels
import FobGTK
import FobLinux
import FobVault

@MainActor func passkeysPage(_ frame: PageContext) -> Widget {
    let screen = PasskeysScreen(shell: frame.shell)
    let all = Derived(screen.all)
    let shown = Derived(screen.shown(of: all.value))
    let list = VirtualList("Passkeys", count: shown.value.count) { place in
        let passkey = Derived(shown.value.dropFirst(place()).first)
        var label: String { passkey.value?.label ?? "" }
        return Row(
            child: HBox(spacing: 10) {
                VBox {
                    Label(passkey.value?.rpID ?? "").shorteningAtStart()
                    Label(
                        "\(passkey.value?.name ?? "") · added \(TimeFormat.toTheMinute(passkey.value?.addedAt ?? 0))"
                    ).shortening().styled("caption", "dim-label")
                }.wide().aligned(.fill, .center)
                Button(icon: "emblem-system-symbolic", "Backup Flags…") {
                    if let passkey = passkey.value { await screen.switchBackupFlags(of: passkey) }
                }
                .styled("flat").named("Backup Flags of \(label)")
                Button(icon: "user-trash-symbolic", "Remove") {
                    if let passkey = passkey.value { await screen.remove(passkey) }
                }
                .styled("flat").named("Remove \(label)")
            }.padded(12, 8)
        ).named(label)
    }
    return VBox {
        frame.header { Button(icon: "web-browser-symbolic", "Open the Browser", screen.openBrowser) }
        Clamp(SearchField("Search Passkeys", text: Editable(screen, \.search)) {}.padded(12, 0).below(12))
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
