import FobAppModels
import FobGTK

@MainActor func sheetView(_ sheet: WorkspaceModel.Sheet, in workspace: WorkspaceModel) -> Widget {
    func page(_ title: String, _ content: Widget, action: MenuAction? = nil) -> Widget {
        VBox {
            HeaderBar(titleLabel(title)) {
                Button(icon: "go-previous-symbolic", "Back", workspace.goBack)
                Spinner("Working", isSpinning: workspace.controller.isWorking)
            } end: {
                if let action {
                    Button(action.title, run: action.run).singleLine().styled("suggested-action")
                }
            }
            content.fillingHeight()
        }.onShow { page in if !page.containsFocus, !content.focusWithin() { page.focusWithin() } }
            .shortcuts(action.map { [$0] } ?? [])
    }
    return switch sheet {
    case .editor(let editor):
        page(
            editor.isNew ? "New Account" : "Edit Account", editorView(editor, icons: workspace.icons),
            action: MenuAction(editor.confirmLabel, shortcut: Shortcuts.save, editor.save))
    case .camera(let camera):
        page("Scan with Camera", cameraView(camera, isShown: workspace.controller.isFocused))
    case .guide(let guide):
        page(
            "Import", importGuideView(guide),
            action: MenuAction("Choose a File…", shortcut: Shortcuts.importing) { await guide.open() })
    case .review(let review):
        page(
            "Import", importReviewView(review),
            action: MenuAction(review.confirmLabel, shortcut: Shortcuts.save, review.confirm))
    case .export(let export): page("Export", exportView(export))
    case .qr(let model): page(model.title, qrCodeView(model))
    case .renaming(let form):
        page(
            "Rename", keyAccountRenameView(form),
            action: MenuAction("Save", shortcut: Shortcuts.save, form.save))
    case .kinds(let kinds): page("Kinds", kindsView(kinds))
    case .preferences(let preferences): page("Preferences", preferencesView(preferences))
    }
}
