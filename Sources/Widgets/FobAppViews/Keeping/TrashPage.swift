import FobAppScreens
import FobGTK
import FobSession
import FobSupport

@MainActor func trashPage(_ frame: Frame) -> Widget {
    let screen = TrashScreen(shell: frame.shell)
    let discards = Derived(screen.discards)
    let list = LongList("Trash", count: discards.value.count) { place in
        let discard = Derived(discards.value.dropFirst(place()).first)
        var label: String { discard.value?.label ?? "" }
        return Row(
            child: Line(spacing: 10) {
                accountIcon(
                    discard.value?.account?.entry,
                    discard.value?.account.flatMap(frame.workspace.icons.bitmap))
                Column {
                    Label(discard.value?.passkey.map { "Passkey for \($0.label)" } ?? label).shortening()
                    Label("Removed \(TimeText.toTheMinute(discard.value?.trashedAt ?? 0))").shortening()
                        .styled("caption", "dim-label")
                }.wide().aligned(.fill, .center)
                Button(icon: "edit-undo-symbolic", "Restore") {
                    if let discard = discard.value { await screen.restore(discard) }
                }
                .styled("flat").named("Restore \(label)")
                Button(icon: "edit-delete-symbolic", "Erase") {
                    if let discard = discard.value { await screen.erase([discard]) }
                }
                .styled("flat").named("Erase \(label)")
            }.padded(12, 8)
        ).named(label)
    }
    return Column {
        frame.header {
            Button("Empty…") { await screen.erase(discards.value) }.oneLine().visible(
                if: !discards.value.isEmpty)
        }
        list.navigable().visible(if: !discards.value.isEmpty)
        StatusPage(
            icon: "user-trash-symbolic", "The Trash Is Empty",
            "Accounts and passkeys that you remove stay here until you erase them."
        )
        .visible(if: discards.value.isEmpty)
    }.onShow { $0.focusWithin() }
}
