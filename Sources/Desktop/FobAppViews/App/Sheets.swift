import FobAppModels
import FobGTK

@MainActor func sheetView(_ sheet: Workspace.Sheet, in workspace: Workspace) -> Widget {
    func page(_ title: String, _ content: Widget, action: MenuAction? = nil) -> Widget {
        VBox {
            HeaderBar(titleLabel(title)) {
                Button(icon: "go-previous-symbolic", "Back", workspace.goBack)
                Spinner("Working", isSpinning: workspace.shell.isWorking)
            } end: {
                if let action { Button(action.title, run: action.run).oneLine().styled("suggested-action") }
            }
            content.tall()
        }.onShow { page in if !page.containsFocus, !content.focusWithin() { page.focusWithin() } }
            .shortcuts(action.map { [$0] } ?? [])
    }
    return switch sheet {
    case .editor(let editor):
        page(
            editor.isNew ? "New Account" : "Edit Account", editorView(editor, icons: workspace.icons),
            action: MenuAction(editor.verb, keys: Shortcuts.save, editor.save))
    case .camera(let camera): page("Scan with Camera", cameraView(camera, isShown: workspace.shell.isFocused))
    case .guide(let guide):
        page(
            "Import", guideView(guide),
            action: MenuAction("Choose a File…", keys: Shortcuts.importing) { await guide.open() })
    case .review(let review):
        page(
            "Import", reviewView(review),
            action: MenuAction(review.verb, keys: Shortcuts.save, review.confirm))
    case .export(let export): page("Export", exportView(export))
    case .qr(let screen): page(screen.title, qrView(screen))
    case .renaming(let form):
        page("Rename", renamingView(form), action: MenuAction("Save", keys: Shortcuts.save, form.save))
    case .kinds(let kinds): page("Kinds", kindsView(kinds))
    case .preferences(let preferences): page("Preferences", preferencesView(preferences))
    }
}
