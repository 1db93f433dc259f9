import FobAppModels
import FobGTK
import Observation

/// What a page is given: the models, and the parts that all pages share.
@MainActor @Observable final class Frame {
    let workspace: Workspace
    let window: Window
    var isFolded = false
    @ObservationIgnored var flap: Flap?
    @ObservationIgnored var pageList: Widget?
    @ObservationIgnored var content: Widget?

    init(_ workspace: Workspace, window: Window) {
        (self.workspace, self.window) = (workspace, window)
    }

    var shell: Shell { workspace.shell }

    var pages: [Page] { workspace.hasVault ? Page.all : [Page.keys] }

    var page: Page { pages.first { $0.title == workspace.page } ?? pages[0] }

    /// A page's header, with the way to the sidebar when that is folded away.
    func header(_ title: Widget? = nil, @Children end: () -> [Widget] = { [] }) -> Widget {
        let (title, end) = (title ?? titleLabel(page.title), end())
        return HeaderBar(title) {
            Button(icon: "sidebar-show-symbolic", "Show Sidebar") { self.showSidebar() }.visible(
                if: self.isFolded)
            Spinner("Working", isSpinning: self.shell.isWorking)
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

    var addingCommands: [[Command]] {
        guard workspace.hasVault else { return [] }
        let intake = Intake(workspace)
        return [
            [
                Command("Scan with Camera", keys: Keys.camera, run: intake.openCamera),
                Command("Scan the Screen", keys: Keys.screen, intake.scanScreen),
                Command("Open a Picture…") { await intake.chooseFiles("Open a Picture of a QR Code") },
                Command("Paste", keys: Keys.paste) {
                    let delivery = await WindowClipboard.read(limit: Intake.sizeLimit)
                    await intake.receive(delivery?.bytes, isAddresses: delivery?.isAddresses == true)
                },
                Command("Enter by Hand", keys: Keys.byHand, run: workspace.addByHand),
            ],
            [
                Command("Import from Another App…", keys: Keys.importing, run: workspace.showImport),
                Command("Import a Folder…", intake.chooseFolder),
            ],
        ]
    }

    var vaultCommands: [Command] {
        guard workspace.hasVault else { return [Command("Create a Vault", run: workspace.leave)] }
        return [
            Command("Export…", keys: Keys.export, run: workspace.showExport),
            Command("Preferences", keys: Keys.preferences, run: workspace.showPreferences),
            Command("Lock", keys: Keys.lock) { self.shell.lock() },
        ]
    }

    var pageCommands: [Command] {
        pages.enumerated().map { place, page in
            Command(page.title, keys: "<Alt>\(place + 1)") { self.show(page) }
        }
            + [
                Command("Sidebar", keys: Keys.sidebar) {
                    self.isFolded && self.flap?.isSidebarShown == true
                        ? self.hideSidebar() : self.showSidebar()
                }
            ]
    }
}
