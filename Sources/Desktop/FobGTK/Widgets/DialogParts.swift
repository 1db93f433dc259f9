internal import CFobAdwaita

// These are the parts of a dialog whose content changes, which `AdwMessageDialog` does not allow.

extension Window {
    /// Makes a dialog that fits its content, and that Escape closes.
    package convenience init(
        dialogOver parent: Window?, title: @escaping @autoclosure () -> String, icon: String
    ) {
        self.init(
            adw_window_get_type(),
            [
                "icon-name": icon, "default-width": 1, "default-height": 1, "resizable": false, "modal": true,
                "destroy-with-parent": true, "accessible-role": GTK_ACCESSIBLE_ROLE_DIALOG.number,
            ])
        parent.map { set("transient-for", $0) }
        binding("title") { title().escapedForDisplay }
        shortcuts([MenuAction("Close", shortcut: "Escape", run: close)], .beforeChildren)
    }

    /// Reports every key press without consuming it, and says whether the key types a character.
    package func onKeyPress(_ run: @escaping (_ isCharacter: Bool) -> Void) {
        let controller = addController(gtk_event_controller_key_get_type(), capturing: true)
        controller.on("key-pressed") { _ in
            let key = gdk_key_event_get_keyval(gtk_event_controller_get_current_event(controller.opaque))
            run(g_unichar_isprint(gdk_keyval_to_unicode(key)) != 0)
        }
    }
}

extension Chainable where Self: Widget {
    package func focusable() -> Self { with { $0.set("focusable", true) } }
}

extension HBox {
    package func withEqualWidths() -> Self { with { $0.set("homogeneous", true) } }
}

extension ScrollView {
    /// Scrolls as little as it takes to show a widget inside this view.
    package func reveal(_ widget: Widget) {
        guard isAlive, widget.isAlive, let adjustment = gtk_scrolled_window_get_vadjustment(opaque) else {
            return
        }
        var y = 0.0
        guard gtk_widget_translate_coordinates(widget.pointer(), pointer(), 0, 0, nil, &y) != 0 else {
            return
        }
        let top = y + gtk_adjustment_get_value(adjustment)
        // The margin leaves room for the widget's padding, and for a heading above it.
        let margin = 2 * fontSize
        gtk_adjustment_clamp_page(
            adjustment, top - margin, top + Double(gtk_widget_get_height(widget.pointer())) + margin)
    }
}
