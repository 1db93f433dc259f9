import FobAppModels
import FobCodeList
import FobGTK

@MainActor func sidebar(_ context: PageContext) -> Widget {
    let workspace = context.workspace
    let menu = MenuButton(icon: "open-menu-symbolic", "Main Menu") { context.mainMenuSections }.primary()
    let list = Switcher(workspace.sidebarSections) { sections in
        List("Pages") {
            for section in sections {
                for item in section {
                    let startsSection = item == section.first && section != sections.first
                    sidebarRow(item, context).with { $0.setStyle("section-start", startsSection) }
                }
            }
        }.styled("navigation-sidebar")
    }
    context.pageList = list
    let close = MenuAction("Close", shortcut: "Escape", if: context.isFolded, run: context.hideSidebar)
    return VBox {
        HeaderBar(titleLabel("Fob")) {
            Button(icon: "system-lock-screen-symbolic", "Lock") { context.controller.lock() }
                .visible(if: workspace.hasVault)
        } end: {
            menu
        }.atEdges(start: !context.isFolded, end: false)
        ScrollView(list)
    }.styled("background", "sidebar").naturalWidth().shortcuts([close], .beforeChildren)
}

@MainActor private func sidebarRow(_ item: SidebarItem, _ context: PageContext) -> Row {
    let workspace = context.workspace
    let count = Derived(workspace.count(of: item).map(String.init))
    let content = HBox(spacing: 12) {
        Icon(item.icon)
        Label(item.title).ellipsized(beforeSiblings: true)
        Label(count.value ?? "").styled("caption", "numeric", "dim-label")
    }
    return Row(child: content.padded(6, 0))
        .accessibleName([item.title, count.value].compactMap(\.self).joined(separator: ", "))
        .styled("current", if: workspace.currentSidebarItem == item)
        .onActivate { context.show(item) }
}

extension SidebarItem {
    fileprivate var title: String {
        switch self {
        case .codes(let scope): scope.title
        case .page(let page): page.title
        }
    }

    fileprivate var icon: String {
        switch self {
        case .codes(.all): PageID.codes.icon
        case .codes(.favorites): "starred-symbolic"
        case .codes(.tag): "app.fob.Fob-tag-symbolic"
        case .page(let page): page.icon
        }
    }
}
