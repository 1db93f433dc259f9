import FobAppModels
import FobGTK

@MainActor func workspaceView(_ workspace: WorkspaceModel, in window: Window) -> Widget {
    let frame = PageContext(workspace, window: window)
    let flap = Flap(
        sidebar: sidebar(frame),
        content: Switcher(frame.page.title) { _ in frame.page.make(frame) }.styled("page").fillingWidth().with
        {
            frame.content = $0
        }
    ) {
        frame.isFolded = $0
    }
    frame.flap = flap
    flap.shortcuts(frame.addingCommands.flatMap(\.self) + frame.vaultCommands.dropLast() + frame.pageCommands)
    return VBox {
        flap.fillingHeight().visible(if: workspace.sheet == nil)
        Switcher(workspace.sheet) { sheet in
            sheet.map {
                sheetView($0, in: workspace).shortcuts([
                    MenuAction("Back", shortcut: Shortcuts.back, workspace.goBack)
                ])
            }
        }.fillingHeight()
    }
    .shortcuts(frame.vaultCommands.suffix(1))
    .bind { _ in workspace.securityKeys.refresh(at: workspace.controller.now) }
    .onDrop(limit: ImportCoordinator.sizeLimit) { delivery in
        Task { await ImportCoordinator(workspace).receive(delivery.bytes, isAddresses: delivery.isURIList) }
    }
}

@MainActor private func sidebar(_ frame: PageContext) -> Widget {
    let menu = MenuButton(icon: "open-menu-symbolic", "Main Menu") {
        [frame.vaultCommands, frame.window.commands]
    }.primary()
    return VBox {
        HeaderBar(titleLabel("Fob")) {
            Button(icon: "system-lock-screen-symbolic", "Lock") { frame.controller.lock() }.visible(
                if: frame.workspace.hasVault)
        } end: {
            menu
        }.atEdges(start: !frame.isFolded, end: false)
        ScrollView(
            List("Pages") {
                for page in frame.pages {
                    Row(
                        child: HBox(spacing: 12) {
                            Icon(page.icon)
                            Label(page.title)
                        }.padded(6, 4)
                    ).accessibleName(page.title).styled("current", if: frame.page.title == page.title)
                        .onActivate {
                            frame.show(page)
                        }
                }
            }.styled("navigation-sidebar").with { frame.pageList = $0 })
    }.styled("background", "sidebar").naturalWidth().shortcuts(
        [MenuAction("Close", shortcut: "Escape", if: frame.isFolded, run: frame.hideSidebar)], .beforeChildren
    )
}

@MainActor func titleLabel(_ title: String) -> Widget { Label(title).ellipsized().styled("title") }
