import FobAppModels
import FobGTK
import FobVault

@MainActor func trashPage(_ frame: PageContext) -> Widget {
    let screen = TrashScreen(shell: frame.shell)
    let items = Derived(screen.items)
    let list = VirtualList("Trash", count: items.value.count) { place in
        let item = Derived(items.value.dropFirst(place()).first)
        var label: String { item.value?.label ?? "" }
        return Row(
            child: HBox(spacing: 10) {
                accountIcon(
                    item.value?.account?.entry, item.value?.account.flatMap(frame.workspace.icons.bitmap))
                VBox {
                    Label(item.value?.title ?? "").shortening()
                    Label(item.value?.detail ?? "").shortening().styled("caption", "dim-label")
                }.wide().aligned(.fill, .center)
                Button(icon: "edit-undo-symbolic", "Restore") {
                    if let item = item.value { await screen.restore(item) }
                }
                .styled("flat").named("Restore \(label)")
                Button(icon: "edit-delete-symbolic", "Erase") {
                    if let item = item.value { await screen.erase([item]) }
                }
                .styled("flat").named("Erase \(label)")
            }.padded(12, 8)
        ).named(label)
    }
    return VBox {
        frame.header {
            // What another computer purged is erased only by name, since a thief may have purged it.
            Button("Empty…") { await screen.erase(screen.discards.map { .removed($0) }) }.oneLine().visible(
                if: !screen.discards.isEmpty)
        }
        list.navigable().visible(if: !items.value.isEmpty)
        StatusPage(
            icon: "user-trash-symbolic", "The Trash Is Empty",
            "Accounts and passkeys that you remove stay here until you erase them."
        )
        .visible(if: items.value.isEmpty)
    }.onShow { $0.focusWithin() }
}
