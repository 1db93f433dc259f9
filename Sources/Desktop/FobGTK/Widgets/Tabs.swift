internal import CFobAdwaita

/// A row of tabs above the page that is chosen. A page exists only while it is shown.
package final class Tabs: VBox {
    package init<Page: Equatable>(
        _ tabs: [(page: Page, title: String, icon: String)], selection: Editable<Page>,
        content: @escaping (Page) -> Widget
    ) {
        let stack = Widget(adw_view_stack_get_type(), ["vexpand": true])
        for tab in tabs {
            let page = Switcher(selection.get() == tab.page) { $0 ? content(tab.page) : nil }
            // A switcher hides while it is empty, and a hidden child would have no tab.
            let box = VBox { page.fillingHeight() }
            let stackPage = adw_view_stack_add_titled(stack.opaque, box.pointer(), tab.title, tab.title)
            adw_view_stack_page_set_icon_name(stackPage, tab.icon)
        }
        stack.editing(
            "visible-child-name",
            Editable(
                get: { tabs.first { $0.page == selection.get() }?.title ?? "" },
                set: { title in tabs.first { $0.title == title }.map { selection.set($0.page) } }))
        let switcher = Widget(adw_view_switcher_get_type(), ["stack": stack])
        for (button, tab) in zip(switcher.descendants(ofType: gtk_button_get_type()), tabs) {
            button.setAccessibleName(tab.title)
        }
        switcher.onShow {
            $0.descendants(ofType: gtk_toggle_button_get_type()).first { $0.get("active") }?.focus()
        }
        super.init {
            Clamp(switcher.padded(6, 0).marginTop(6)).growingWithText()
            stack
        }
    }
}
