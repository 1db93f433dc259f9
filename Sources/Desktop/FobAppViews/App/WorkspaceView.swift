import FobAppModels
import FobGTK

@MainActor func workspaceView(_ workspace: WorkspaceModel, in window: Window) -> Widget {
    let context = PageContext(workspace, window: window)
    workspace.closeWindow = window.close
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
