import FobAppModels
import FobGTK

/// The ways to add accounts.
@MainActor struct AddActions {
    let scanWithCamera: MenuAction
    let scanScreen: MenuAction
    let openImage: MenuAction
    let paste: MenuAction
    let enterSetupKey: MenuAction
    let importFromApp: MenuAction
    let importFolder: MenuAction

    init(_ workspace: WorkspaceModel) {
        let importer = ImportCoordinator(workspace)
        scanWithCamera = MenuAction("Scan with Camera", shortcut: Shortcuts.camera, run: importer.openCamera)
        scanScreen = MenuAction("Scan the Screen", shortcut: Shortcuts.screen, importer.scanScreen)
        openImage = MenuAction("Open an Image…") { await importer.chooseFiles("Open an Image of a QR Code") }
        paste = MenuAction("Paste", shortcut: Shortcuts.paste) {
            let content = await WindowClipboard.read(limit: ImportCoordinator.sizeLimit)
            await importer.receive(content?.bytes, isURIList: content?.isURIList ?? false)
        }
        enterSetupKey = MenuAction(
            "Enter Setup Key", shortcut: Shortcuts.enterSetupKey, run: workspace.addManually)
        importFromApp = MenuAction(
            "Import from Another App…", shortcut: Shortcuts.importing, run: workspace.showImport)
        importFolder = MenuAction("Import a Folder…", importer.chooseFolder)
    }

    var menuSections: [[MenuAction]] {
        [[scanWithCamera, scanScreen, openImage, paste, enterSetupKey], [importFromApp, importFolder]]
    }

    var menuButton: Widget { MenuButton(icon: "list-add-symbolic", "Add Account") { menuSections } }
}
