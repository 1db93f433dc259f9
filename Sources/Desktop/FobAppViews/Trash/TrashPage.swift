import FobAppModels
import FobGTK
import FobVault

@MainActor func trashPage(_ context: PageContext) -> Widget {
    let model = TrashModel(controller: context.controller)
    let items = Derived(model.items)
    let explanation = VBox {
        Label("What you remove stays here until you restore or erase it.").wrapping().styled("dim-label")
    }.styled("above-list")
    let list = VirtualList("Trash", count: items.value.count, header: explanation) { index in
        let item = Derived(items.value.dropFirst(index()).first)
        var label: String { item.value?.label ?? "" }
        return Row(
            child: HBox(spacing: 10) {
                accountIcon(
                    item.value?.account?.details, item.value?.account.flatMap(context.workspace.icons.bitmap)
                ).visible(if: item.value?.passkey == nil)
                accountIcon(monogram: item.value?.passkey?.monogram, nil).visible(
                    if: item.value?.passkey != nil)
                VBox {
                    Label(item.value?.title ?? "").ellipsized().styled("heading")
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
            Button("Empty…", model.empty).singleLine().visible(if: model.canEmpty)
        }
        list.navigable().visible(if: !items.value.isEmpty)
        StatusPage(
            icon: PageID.trash.icon, "Trash Is Empty",
            "Accounts and passkeys stay in the trash until you restore or erase them."
        )
        .visible(if: items.value.isEmpty)
    }.onShow { $0.focusWithin() }
}
