import FobAppScreens
import FobGTK
import FobShell
import Observation

/// One entry of the sidebar. To add a page, write a function that makes it and list it here.
@MainActor struct Page {
    let title: String
    let icon: String
    let make: @MainActor (Frame) -> Widget

    static let keys = Page(title: "Security Keys", icon: "media-removable-symbolic", make: keysPage)

    static let all = [
        Page(title: "Codes", icon: "dialog-password-symbolic", make: codesPage),
        Page(title: "Lucky Codes", icon: "starred-symbolic", make: upcomingPage),
        Page(title: "Collection", icon: "view-grid-symbolic", make: collectionPage),
        Page(title: "Backups", icon: "document-open-recent-symbolic", make: backupsPage),
        Page(title: "Trash", icon: "user-trash-symbolic", make: trashPage),
        keys,
    ]
}

/// What a page is given: the models, and the parts that all pages share.
@MainActor @Observable final class Frame {
    let workspace: Workspace
    let window: Window
    fileprivate var isFolded = false
    @ObservationIgnored fileprivate(set) var flap: Flap?
    @ObservationIgnored fileprivate var pageList: Widget?
    @ObservationIgnored fileprivate var content: Widget?

    fileprivate init(_ workspace: Workspace, window: Window) {
        (self.workspace, self.window) = (workspace, window)
    }

    var shell: Shell { workspace.shell }

    fileprivate var pages: [Page] { workspace.hasVault ? Page.all : [Page.keys] }

    fileprivate var page: Page { pages.first { $0.title == workspace.page } ?? pages[0] }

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

    fileprivate func show(_ page: Page) {
        (workspace.page, workspace.sheet) = (page.title, nil)
        flap?.showSidebar(false)
    }

    fileprivate func showSidebar() {
        flap?.showSidebar(true)
        // It takes the focus only once it has begun to slide in.
        flap?.beforeNextFrame { MainLoop.after(seconds: 0.05) { self.pageList?.focusWithin() } }
    }

    fileprivate func hideSidebar() {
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
                    let delivery = await Clipboard.read(limit: Intake.sizeLimit)
                    await intake.receive(delivery?.bytes, isAddresses: delivery?.isAddresses == true)
                },
                Command("Enter by Hand", keys: Keys.byHand, run: workspace.addByHand),
            ],
            [
                Command("Import from Another App…", keys: Keys.importing) {
                    await intake.chooseFiles("Import")
                },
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

@MainActor func workspaceView(_ workspace: Workspace, in window: Window) -> Widget {
    let frame = Frame(workspace, window: window)
    let flap = Flap(
        sidebar: sidebar(frame),
        content: Switcher(frame.page.title) { _ in frame.page.make(frame) }.styled("page").wide().with {
            frame.content = $0
        }
    ) {
        frame.isFolded = $0
    }
    frame.flap = flap
    flap.shortcuts(frame.addingCommands.flatMap(\.self) + frame.vaultCommands.dropLast() + frame.pageCommands)
    return Column {
        flap.tall().visible(if: workspace.sheet == nil)
        Switcher(workspace.sheet) { sheet in
            sheet.map {
                sheetView($0, in: workspace).shortcuts([
                    Command("Back", keys: Keys.back) { workspace.sheet = nil }
                ])
            }
        }.tall()
    }
    .shortcuts(frame.vaultCommands.suffix(1))
    .bind { _ in workspace.keys.follow(workspace.shell.now) }
    .onDrop(limit: Intake.sizeLimit) { delivery in
        Task { await Intake(workspace).receive(delivery.bytes, isAddresses: delivery.isAddresses) }
    }
}

@MainActor private func sidebar(_ frame: Frame) -> Widget {
    let menu = MenuButton(icon: "open-menu-symbolic", "Main Menu") {
        [frame.vaultCommands, frame.window.commands]
    }.primary()
    return Column {
        HeaderBar(titleLabel("Fob")) {
            Button(icon: "system-lock-screen-symbolic", "Lock") { frame.shell.lock() }.visible(
                if: frame.workspace.hasVault)
        } end: {
            menu
        }.atEdges(start: !frame.isFolded, end: false)
        Scroller(
            List("Pages") {
                for page in frame.pages {
                    Row(
                        child: Line(spacing: 12) {
                            Icon(page.icon)
                            Label(page.title)
                        }.padded(6, 4)
                    ).named(page.title).styled("current", if: frame.page.title == page.title).onActivate {
                        frame.show(page)
                    }
                }
            }.styled("navigation-sidebar").with { frame.pageList = $0 })
    }.styled("background", "sidebar").narrow().shortcuts(
        [Command("Close", keys: "Escape", if: frame.isFolded, run: frame.hideSidebar)], .first)
}

@MainActor private func sheetView(_ sheet: Workspace.Sheet, in workspace: Workspace) -> Widget {
    func page(_ title: String, _ content: Widget, action: Command? = nil) -> Widget {
        Column {
            HeaderBar(titleLabel(title)) {
                Button(icon: "go-previous-symbolic", "Back") { workspace.sheet = nil }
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
            action: Command(editor.isNew ? "Add" : "Save", keys: Keys.save, editor.save))
    case .camera(let camera): page("Scan with Camera", cameraView(camera, isShown: workspace.shell.isFocused))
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

@MainActor func titleLabel(_ title: String) -> Widget { Label(title).shortening().styled("title") }
