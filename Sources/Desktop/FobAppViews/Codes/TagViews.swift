import FobAppModels
import FobGTK

@MainActor func tagActions(for tag: String, in workspace: WorkspaceModel) -> [MenuAction] {
    [
        MenuAction("Rename Tag…") { workspace.renameTag(tag) },
        MenuAction("Remove Tag") { await workspace.removeTag(tag) },
    ]
}

@MainActor func tagRenameView(_ form: TagRenameForm) -> Widget {
    Form {
        Group("", "If another tag has the new name, the two are merged.") {
            EntryRow("Tag Name", Editable(form, \.name)) { Task { await form.save() } }
        }
    }
}

@MainActor func taggingView(_ form: TaggingForm) -> Widget {
    let field = EntryRow("Find or Create a Tag", Editable(form, \.text)) { Task { await form.submitText() } }
    return Form {
        Group { field }
        Switcher(form.choices) { choices in
            guard !choices.isEmpty else { return nil }
            return List("Tags") { for choice in choices { tagChoiceRow(choice, of: form, field: field) } }
                .styled("boxed-list")
        }
    }
}

@MainActor private func tagChoiceRow(_ choice: TaggingForm.Choice, of form: TaggingForm, field: Widget) -> Row
{
    let tag = choice.tag
    func toggle() {
        // Clearing the text replaces the rows, and the focus must not be lost with them.
        if !form.text.isEmpty { field.focus() }
        form.toggle(tag)
    }
    var detail: String { choice.isNew ? "New tag" : form.detail(of: tag) }
    let content = HBox(spacing: 10) {
        CheckBox(tag, isOn: Editable(get: { form.isChecked(tag) }, set: { _ in toggle() }))
        Label(tag).ellipsized(beforeSiblings: true)
        Label(detail).styled("dim-label")
    }
    return Row(child: content.padded(12, 8)).onActivate(toggle)
        .accessibleName("\(tag), \(form.isChecked(tag) ? "checked" : "not checked") \(detail)")
}
