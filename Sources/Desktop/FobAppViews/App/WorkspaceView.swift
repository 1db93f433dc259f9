import FobAppModels
import FobGTK

@MainActor func workspaceView(_ workspace: WorkspaceModel, in window: Window) -> Widget {
    let context = PageContext(workspace, window: window)
    let flap = Flap(
        sidebar: sidebar(context),
        content: Switcher(workspace.page) { $0.makeView(context) }.styled("page")
            .fillingWidth().with {
                context.content = $0
            }
    ) {
        context.isFolded = $0
    }
    context.flap = flap
    flap.shortcuts(context.pageShortcuts)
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
    .shortcuts([context.lockAction])
    .bind { _ in workspace.securityKeys.refresh(at: workspace.controller.now) }
    .onDrop(limit: ImportCoordinator.sizeLimit) { content in
        Task { await ImportCoordinator(workspace).receive(content.bytes, isURIList: content.isURIList) }
    }
}

@MainActor private func sidebar(_ context: PageContext) -> Widget {
    let menu = MenuButton(icon: "open-menu-symbolic", "Main Menu") {
        [context.vaultMenuActions, context.window.actions]
    }.primary()
    return VBox {
        HeaderBar(titleLabel("Fob")) {
            Button(icon: "system-lock-screen-symbolic", "Lock") { context.controller.lock() }.visible(
                if: context.workspace.hasVault)
        } end: {
            menu
        }.atEdges(start: !context.isFolded, end: false)
        ScrollView(
            List("Pages") {
                for page in context.workspace.pages {
                    Row(
                        child: HBox(spacing: 12) {
                            Icon(page.icon)
                            Label(page.title)
                        }.padded(6, 4)
                    ).accessibleName(page.title).styled("current", if: context.workspace.page == page)
                        .onActivate {
                            context.show(page)
                        }
                }
            }.styled("navigation-sidebar").with { context.pageList = $0 })
    }.styled("background", "sidebar").naturalWidth().shortcuts(
        [MenuAction("Close", shortcut: "Escape", if: context.isFolded, run: context.hideSidebar)],
        .beforeChildren
    )
}
