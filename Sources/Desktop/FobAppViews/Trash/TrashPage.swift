import FobAppModels
import FobGTK
import FobVault

@MainActor func trashPage(_ context: PageContext) -> Widget {
    let model = TrashModel(controller: context.controller)
    let items = Derived(model.items)
    let list = VirtualList("Trash", count: items.value.count) { index in
        let item = Derived(items.value.dropFirst(index()).first)
        var label: String { item.value?.label ?? "" }
        return Row(
            child: HBox(spacing: 10) {
                accountIcon(
                    item.value?.account?.details, item.value?.account.flatMap(context.workspace.icons.bitmap))
                VBox {
                    Label(item.value?.title ?? "").ellipsized()
                    Label(item.value?.detail ?? "").ellipsized().styled("caption", "dim-label")
                }.fillingWidth().aligned(.fill, .center)
                Button(icon: "edit-undo-symbolic", "Restore") {
                    if let item = item.value { await model.restore(item) }
                }
                .styled("flat").accessibleName("Restore \(label)")
                Button(icon: "edit-delete-symbolic", "Erase") {
                    if let item = item.value { await model.erase([item]) }
                }
                .styled("flat").accessibleName("Erase \(label)")
            }.padded(12, 8)
        ).accessibleName(label)
    }
    return VBox {
        context.header {
            // What another computer purged is erased only by name, since a thief may have purged it.
            Button("Empty…") { await model.erase(model.trashedItems.map { .removed($0) }) }.singleLine()
                .visible(
                    if: !model.trashedItems.isEmpty)
        }
        list.navigable().visible(if: !items.value.isEmpty)
        StatusPage(
            icon: "user-trash-symbolic", "The Trash Is Empty",
            "Accounts and passkeys that you remove stay here until you erase them."
        )
        .visible(if: items.value.isEmpty)
    }.onShow { $0.focusWithin() }
}
