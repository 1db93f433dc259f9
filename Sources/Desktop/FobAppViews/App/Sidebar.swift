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
    let isCurrent = Derived(workspace.currentSidebarItem == item)
    // Only the current tag has a menu button, so that the others stay quiet and cost nothing at launch.
    var menu: MenuButton?
    func openMenu() {
        workspace.show(item)
        // The menu needs its button's position, which the next frame works out.
        context.window.beforeNextFrame { MainLoop.soon { menu?.open() } }
    }
    let content = HBox(spacing: 8) {
        Icon(item.icon).padded(start: 0, end: 4, 0)
        Label(item.title).ellipsized(beforeSiblings: true)
        if let tag = item.tag {
            lazily(if: isCurrent.value) {
                MenuButton(icon: "view-more-symbolic", "Options for \(tag)") {
                    [tagActions(for: tag, in: workspace)]
                }
                .styled("flat").with { menu = $0 }
            }
        }
        Label(count.value ?? "").styled("caption", "numeric", "dim-label")
    }
    let row = Row(child: content.padded(6, 0))
        .accessibleName([item.title, count.value].compactMap(\.self).joined(separator: ", "))
        .styled("current", if: isCurrent.value)
        .onActivate { context.show(item) }
    guard item.tag != nil else { return row }
    return row.onSecondaryClick(openMenu).shortcuts(
        [MenuAction("Menu", shortcut: Shortcuts.menu, run: openMenu)], .within)
}

extension SidebarItem {
    fileprivate var tag: String? { if case .codes(.tag(let tag)) = self { tag } else { nil } }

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
