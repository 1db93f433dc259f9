internal import CFobAdwaita

/// A button whose menu is built each time it opens, from the actions that are enabled then.
package final class MenuButton: Widget {
    package init(icon: String, _ name: String, sections: @escaping () -> [[MenuAction]]) {
        super.init(gtk_menu_button_get_type(), ["icon-name": icon, "valign": Alignment.center.rawValue])
        tooltip(name)
        setAccessibleName(name)
        gtk_menu_button_set_create_popup_func(
            opaque, { _, data in _ = Callback<Void, Void>.call(data, ()) },
            Callback<Void, Void>.retain { [self] in fill(with: sections()) }, { releaseCallback($0) })
    }

    package override func setAccessibleName(_ name: String) {
        super.setAccessibleName(name)
        for button in descendants(ofType: gtk_toggle_button_get_type()) { button.setAccessibleName(name) }
    }

    /// Makes this the window's primary menu, which F10 opens.
    package func primary() -> Self { with { $0.set("primary", true) } }

    package func open() { if isAlive { gtk_menu_button_popup(opaque) } }

    /// GTK draws a check mark for an action with a state, and a radio button if it also takes a parameter.
    private static func makeAction(named name: String, mark: MenuAction.Mark?) -> Object {
        let action: OpaquePointer?
        switch mark {
        case nil: action = g_simple_action_new(name, nil)
        case .check(let isOn):
            action = g_simple_action_new_stateful(name, nil, g_variant_new_boolean(isOn.flag))
        case .radio(let isOn):
            let state = g_variant_new_boolean(isOn.flag)
            action = g_simple_action_new_stateful(name, g_variant_get_type(state), state)
        }
        return Object(taking: gpointer(action))
    }

    private func fill(with sections: [[MenuAction]]) {
        let menu = Object(taking: gpointer(g_menu_new()))
        let actions = Object(taking: g_simple_action_group_new())
        var itemCount = 0
        for menuActions in sections {
            let section = Object(taking: gpointer(g_menu_new()))
            for menuAction in menuActions where menuAction.isEnabled() {
                let action = Self.makeAction(named: "item\(itemCount)", mark: menuAction.mark)
                // The menu closes first, so that it gives the focus back before the action moves it.
                action.on("activate") { _ in MainLoop.soon(menuAction.run) }
                g_action_map_add_action(actions.opaque, action.opaque)
                let item = Object(
                    taking: gpointer(g_menu_item_new(menuAction.title, "menu.item\(itemCount)")))
                if case .radio = menuAction.mark {
                    g_menu_item_set_attribute_value(item.opaque, "target", g_variant_new_boolean(1))
                }
                if !menuAction.shortcut.isEmpty {
                    g_menu_item_set_attribute_value(
                        item.opaque, "accel", g_variant_new_string(menuAction.shortcut.firstShortcut))
                }
                g_menu_append_item(section.opaque, item.opaque)
                itemCount += 1
            }
            g_menu_append_section(menu.opaque, nil, section.pointer())
        }
        gtk_widget_insert_action_group(pointer(), "menu", actions.opaque)
        gtk_menu_button_set_menu_model(opaque, menu.pointer())
        for popover in descendants(ofType: gtk_popover_get_type()) {
            // GTK 4.8 can keep a closed menu as the widget under the pointer, and crashes once that menu is
            // gone. A change of sensitivity makes it look again.
            popover.on("unrealize") { _ in popover.set("sensitive", false) }
        }
        // Newer versions of GTK give menu items no accessible name.
        for item in descendants(ofType: g_type_from_name("GtkModelButton")) {
            item.setAccessibleName(item.get("text"))
        }
    }
}
