internal import CFobAdwaita

package final class SearchField: Widget {
    package init(_ name: String, text: Editable<String>, onEnter: @escaping () -> Void) {
        super.init(
            gtk_search_entry_get_type(), ["placeholder-text": name, "hexpand": true, "width-chars": 3])
        accessibleName(name).editing("text", text)
        on("activate") { _ in onEnter() }
    }

    /// Selects the text, so that the next letter typed replaces it.
    package func selectAll() { gtk_editable_select_region(opaque, 0, -1) }

    /// Redirects typing anywhere in `area` to this field, which then takes the focus.
    package func captureTyping(in area: Widget) {
        gtk_search_entry_set_key_capture_widget(opaque, area.pointer())
        onEdit(of: "text") { [self] (text: String) in
            guard !text.isEmpty, !containsFocus else { return }
            focus()
            MainLoop.soon { if self.isAlive { gtk_editable_set_position(self.opaque, -1) } }
        }
    }
}

package final class TextField: Widget {
    package init(_ name: String, _ text: Editable<String>, onEnter: @escaping () -> Void) {
        super.init(gtk_entry_get_type(), ["placeholder-text": name])
        accessibleName(name).editing("text", text).on("activate") { _ in onEnter() }
    }
}
