import FobAppModels
import FobGTK
import FobVault

@MainActor func trashPage(_ frame: PageContext) -> Widget {
    let screen = TrashModel(shell: frame.controller)
    let items = Derived(screen.items)
    let list = VirtualList("Trash", count: items.value.count) { place in
        let item = Derived(items.value.dropFirst(place()).first)
        var label: String { item.value?.label ?? "" }
        return Row(
            child: HBox(spacing: 10) {
                accountIcon(
                    item.value?.account?.details, item.value?.account.flatMap(frame.workspace.icons.bitmap))
                VBox {
                    Label(item.value?.title ?? "").ellipsized()
                    Label(item.value?.detail ?? "").ellipsized().styled("caption", "dim-label")
                }.fillingWidth().aligned(.fill, .center)
                Button(icon: "edit-undo-symbolic", "Restore") {
                    if let item = item.value { await screen.restore(item) }
                }
                .styled("flat").accessibleName("Restore \(label)")
                Button(icon: "edit-delete-symbolic", "Erase") {
                    if let item = item.value { await screen.erase([item]) }
                }
                .styled("flat").accessibleName("Erase \(label)")
            }.padded(12, 8)
        ).accessibleName(label)
    }
    return VBox {
        frame.header {
            // What another computer purged is erased only by name, since a thief may have purged it.
            Button("Empty…") { await screen.erase(screen.discards.map { .removed($0) }) }.singleLine()
                .visible(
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
