import FobAppModels
import FobGTK

@MainActor func sheetView(_ sheet: Workspace.Sheet, in workspace: Workspace) -> Widget {
    func page(_ title: String, _ content: Widget, action: Command? = nil) -> Widget {
        Column {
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
            action: Command(editor.verb, keys: Keys.save, editor.save))
    case .camera(let camera): page("Scan with Camera", cameraView(camera, isShown: workspace.shell.isFocused))
    case .guide(let guide):
        page(
            "Import", guideView(guide),
            action: Command("Choose a File…", keys: Keys.importing) { await guide.open() })
    case .review(let review):
        page("Import", reviewView(review), action: Command(review.verb, keys: Keys.save, review.confirm))
    case .export(let export): page("Export", exportView(export))
    case .qr(let screen): page(screen.title, qrView(screen))
    case .renaming(let form):
        page("Rename", renamingView(form), action: Command("Save", keys: Keys.save, form.save))
    case .kinds(let kinds): page("Kinds", kindsView(kinds))
    case .preferences(let preferences): page("Preferences", preferencesView(preferences))
    }
}
