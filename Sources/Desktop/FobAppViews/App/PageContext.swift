import FobAppModels
import FobGTK
import Observation

/// What a page is given: the models, and the parts that all pages share.
@MainActor @Observable final class PageContext {
    let workspace: WorkspaceModel
    let window: Window
    var isFolded = false
    @ObservationIgnored var flap: Flap?
    @ObservationIgnored var pageList: Widget?
    @ObservationIgnored var content: Widget?

    init(_ workspace: WorkspaceModel, window: Window) {
        (self.workspace, self.window) = (workspace, window)
    }

    var controller: VaultController { workspace.controller }

    var pages: [Page] { workspace.hasVault ? Page.all : [Page.keys] }

    var page: Page { pages.first { $0.title == workspace.page } ?? pages[0] }

    /// A page's header, with the way to the sidebar when that is folded away.
    func header(_ title: Widget? = nil, @WidgetBuilder end: () -> [Widget] = { [] }) -> Widget {
        let (title, end) = (title ?? titleLabel(page.title), end())
        return HeaderBar(title) {
            Button(icon: "sidebar-show-symbolic", "Show Sidebar") { self.showSidebar() }.visible(
                if: self.isFolded)
            Spinner("Working", isSpinning: self.controller.isWorking)
        } end: {
            for widget in end { widget }
        }.atEdges(start: self.isFolded, end: true)
    }

    func show(_ page: Page) {
        (workspace.page, workspace.sheet) = (page.title, nil)
        flap?.showSidebar(false)
    }

    func showSidebar() {
        flap?.showSidebar(true)
        // It takes the focus only once it has begun to slide in.
        flap?.beforeNextFrame { MainLoop.after(seconds: 0.05) { self.pageList?.focusWithin() } }
    }

    func hideSidebar() {
        flap?.showSidebar(false)
        content?.focusWithin()
    }

    var addActions: [[MenuAction]] {
        guard workspace.hasVault else { return [] }
        let importer = ImportCoordinator(workspace)
        return [
            [
                MenuAction("Scan with Camera", shortcut: Shortcuts.camera, run: importer.openCamera),
                MenuAction("Scan the Screen", shortcut: Shortcuts.screen, importer.scanScreen),
                MenuAction("Open a Picture…") { await importer.chooseFiles("Open a Picture of a QR Code") },
                MenuAction("Paste", shortcut: Shortcuts.paste) {
                    let content = await WindowClipboard.read(limit: ImportCoordinator.sizeLimit)
                    await importer.receive(content?.bytes, isURIList: content?.isURIList == true)
                },
                MenuAction("Enter Setup Key", shortcut: Shortcuts.enterSetupKey, run: workspace.addManually),
            ],
            [
                MenuAction(
                    "Import from Another App…", shortcut: Shortcuts.importing, run: workspace.showImport),
                MenuAction("Import a Folder…", importer.chooseFolder),
            ],
        ]
    }

    var vaultActions: [MenuAction] {
        guard workspace.hasVault else { return [MenuAction("Create a Vault", run: workspace.leave)] }
        return [
            MenuAction("Export…", shortcut: Shortcuts.export, run: workspace.showExport),
            MenuAction("Preferences", shortcut: Shortcuts.preferences, run: workspace.showPreferences),
            MenuAction("Lock", shortcut: Shortcuts.lock) { self.controller.lock() },
        ]
    }

    var pageActions: [MenuAction] {
        pages.enumerated().map { index, page in
            MenuAction(page.title, shortcut: "<Alt>\(index + 1)") { self.show(page) }
        }
            + [
                MenuAction("Sidebar", shortcut: Shortcuts.sidebar) {
                    self.isFolded && self.flap?.isSidebarShown == true
                        ? self.hideSidebar() : self.showSidebar()
                }
            ]
    }
}
