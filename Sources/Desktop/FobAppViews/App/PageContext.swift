import FobAppModels
import FobGTK
import Observation

/// The models, widgets and actions that all pages share.
@MainActor @Observable final class PageContext {
    let workspace: WorkspaceModel
    let window: Window
    /// Whether the window is too narrow to show the sidebar beside the page.
    var isFolded = false
    @ObservationIgnored var flap: Flap?
    @ObservationIgnored var pageList: Widget?
    @ObservationIgnored var content: Widget?

    init(_ workspace: WorkspaceModel, window: Window) {
        self.workspace = workspace
        self.window = window
    }

    var controller: VaultController { workspace.controller }

    /// A page's header bar. While the sidebar is folded, it has a button that shows the sidebar.
    func header(_ title: Widget? = nil, @WidgetBuilder end: () -> [Widget] = { [] }) -> Widget {
        let title = title ?? titleLabel(workspace.page.title)
        let endWidgets = end()
        return HeaderBar(title) {
            Button(icon: "sidebar-show-symbolic", "Show Sidebar") { self.showSidebar() }.visible(
                if: self.isFolded)
            Spinner("Working", isSpinning: self.controller.isWorking)
        } end: {
            for widget in endWidgets { widget }
        }.atEdges(start: self.isFolded, end: true)
    }

    func show(_ page: PageID) {
        workspace.page = page
        workspace.sheet = nil
        flap?.showSidebar(false)
    }

    func showSidebar() {
        flap?.showSidebar(true)
        // The sidebar accepts the focus only after it has begun to slide in.
        flap?.beforeNextFrame { MainLoop.after(seconds: 0.05) { self.pageList?.focusWithin() } }
    }

    func hideSidebar() {
        flap?.showSidebar(false)
        content?.focusWithin()
    }

    private func toggleSidebar() {
        let coversPage = isFolded && (flap?.isSidebarShown ?? false)
        if coversPage { hideSidebar() } else { showSidebar() }
    }

    var addActions: AddActions { AddActions(workspace) }

    var lockAction: MenuAction {
        MenuAction("Lock", shortcut: Shortcuts.lock, if: self.workspace.hasVault) { self.controller.lock() }
    }

    var undoAction: MenuAction {
        MenuAction(
            "Undo", shortcut: Shortcuts.undo, if: self.controller.toasts.canUndo, controller.toasts.undo)
    }

    /// The first section of the main menu.
    var vaultMenuActions: [MenuAction] {
        workspace.hasVault
            ? sheetActions + [lockAction] : [MenuAction("Create a Vault", run: workspace.returnToWelcome)]
    }

    /// The shortcuts that work on every page, but not while a sheet is open.
    var pageShortcuts: [MenuAction] {
        let vaultActions = workspace.hasVault ? addActions.menuSections.flatMap(\.self) + sheetActions : []
        let navigation = workspace.pages.enumerated().map { index, page in
            MenuAction(page.title, shortcut: "<Alt>\(index + 1)") { self.show(page) }
        }
        return vaultActions + navigation + [
            MenuAction("Sidebar", shortcut: Shortcuts.sidebar, run: toggleSidebar)
        ]
    }

    private var sheetActions: [MenuAction] {
        [
            MenuAction("Export…", shortcut: Shortcuts.export, run: workspace.showExport),
            MenuAction("Preferences", shortcut: Shortcuts.preferences, run: workspace.showPreferences),
        ]
    }
}
