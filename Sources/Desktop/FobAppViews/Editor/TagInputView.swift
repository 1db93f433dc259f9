import FobAccounts
import FobAppModels
import FobCodeList
import FobGTK

/// The chosen tags, a field for more, and the existing tags that fit what is typed there.
///
/// - Parameter onEnter: What Enter does in the empty field.
@MainActor func tagInputView<Model>(
    _ title: String, _ model: Model, _ input: ReferenceWritableKeyPath<Model, TagInput>,
    controller: VaultController, onEnter: @escaping () -> Void
) -> Widget {
    var existing: TagList { controller.accountIndex.tagList }
    let field = EntryRow(title, Editable(model, input.appending(path: \.typed))) {
        if model[keyPath: input].typed.isEmpty {
            onEnter()
        } else {
            model[keyPath: input].chooseTyped(among: existing)
        }
    }
    func chip(_ tag: String) -> Widget {
        HBox {
            Label(tag).ellipsized().fillingWidth()
            Button(icon: "window-close-symbolic", "Remove Tag \(tag)") {
                field.focus()
                model[keyPath: input].remove(tag)
            }.styled("flat", "circular")
        }.styled("tag", "removable").naturalWidth()
    }
    func suggestion(_ tag: String) -> Widget {
        Button("+ \(tag)") {
            field.focus()
            model[keyPath: input].choose(tag, among: existing)
        }.styled("tag-suggestion").accessibleName("Add Tag \(tag)")
    }
    return VBox(spacing: 8) {
        Switcher(model[keyPath: input].chosen) { tags in
            tags.isEmpty ? nil : WrappingBox { for tag in tags { chip(tag) } }
        }
        Group { field }
        Switcher(model[keyPath: input].suggestions(from: existing)) { tags in
            tags.isEmpty ? nil : WrappingBox { for tag in tags { suggestion(tag) } }
        }
    }
}
