internal import CFobAdwaita

/// Plain text, never markup.
package final class Label: Widget {
    /// - Parameters:
    ///   - isAlert: Whether a screen reader should say it as it appears.
    ///   - isDecoration: Whether a screen reader should skip it.
    package init(
        _ text: @escaping @autoclosure () -> String, isAlert: Bool = false, isDecoration: Bool = false
    ) {
        let role =
            isAlert
            ? GTK_ACCESSIBLE_ROLE_ALERT
            : isDecoration ? GTK_ACCESSIBLE_ROLE_PRESENTATION : GTK_ACCESSIBLE_ROLE_LABEL
        super.init(gtk_label_get_type(), ["xalign": 0.0, "accessible-role": role.number])
        binding("label") { text().escapedForDisplay }
    }

    package func wrapping(width: Int = -1) -> Self {
        set("wrap", true)
        set("wrap-mode", PANGO_WRAP_WORD_CHAR.number)
        set("max-width-chars", width)
        return self
    }

    /// - Parameter sooner: Whether it gives up all its room before its neighbors give up any.
    package func ellipsized(beforeSiblings: Bool = false) -> Self {
        if beforeSiblings {
            set("max-width-chars", 1)
            set("hexpand", true)
        }
        set("ellipsize", PANGO_ELLIPSIZE_END.number)
        set("single-line-mode", true)
        return self
    }

    /// For addresses, where a hyphen at a line's end would pass for part of the name.
    package func unhyphenated() -> Self {
        let attributes = pango_attr_list_new()
        pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(0))
        gtk_label_set_attributes(opaque, attributes)
        pango_attr_list_unref(attributes)
        return self
    }

    package func ellipsizedAtStart() -> Self { with { $0.set("ellipsize", PANGO_ELLIPSIZE_START.number) } }

    /// Even in a right-to-left language, where a code's groups would change places.
    package func leftToRight() -> Self { with { gtk_widget_set_direction($0.pointer(), GTK_TEXT_DIR_LTR) } }

    package func textAtEnd() -> Self {
        set("xalign", 1.0)
        set("justify", GTK_JUSTIFY_RIGHT.number)
        return self
    }

    package func textCentered() -> Self {
        set("xalign", 0.5)
        set("justify", GTK_JUSTIFY_CENTER.number)
        return self
    }
}

package final class Button: Widget {
    package init(_ title: @escaping @autoclosure () -> String, run: @escaping () -> Void) {
        super.init(gtk_button_get_type(), ["child": Label(title()).wrapping().textCentered()])
        setStyle("text-button", true)
        accessibleName(title()).on("clicked") { _ in run() }
    }

    package init(icon: String, _ name: String, run: @escaping () -> Void) {
        super.init(gtk_button_get_type(), ["icon-name": icon, "valign": Alignment.center.rawValue])
        tooltip(name).accessibleName(name).on("clicked") { _ in run() }
    }

    package convenience init(_ title: String, _ work: @escaping @MainActor () async -> Void) {
        self.init(title, run: { Task { await work() } })
    }

    package convenience init(icon: String, _ name: String, _ work: @escaping @MainActor () async -> Void) {
        self.init(icon: icon, name, run: { Task { await work() } })
    }

    package func singleLine() -> Self {
        with { for label in $0.descendants(ofType: gtk_label_get_type()) { label.set("wrap", false) } }
    }
}

package final class ToggleButton: Widget {
    package init(_ title: String, isOn: Editable<Bool>) {
        super.init(gtk_toggle_button_get_type(), ["label": title.escapedForDisplay])
        accessibleName(title).editing("active", isOn)
    }

    package init(icon: @escaping @autoclosure () -> String, _ name: String, isOn: Editable<Bool>) {
        super.init(gtk_toggle_button_get_type())
        tooltip(name).accessibleName(name).binding("icon-name", to: icon).editing("active", isOn)
    }

    /// For one of a column of choices.
    package func asRow() -> Self {
        for label in descendants(ofType: gtk_label_get_type()) {
            label.set("xalign", 0.0)
            label.set("ellipsize", PANGO_ELLIPSIZE_MIDDLE.number)
            label.set("max-width-chars", 30)
        }
        return self
    }
}

package final class SearchField: Widget {
    package init(_ name: String, text: Editable<String>, onEnter: @escaping () -> Void) {
        super.init(
            gtk_search_entry_get_type(), ["placeholder-text": name, "hexpand": true, "width-chars": 3])
        accessibleName(name).editing("text", text)
        on("activate") { _ in onEnter() }
    }

    /// So that the next letter replaces what is there.
    package func selectAll() { gtk_editable_select_region(opaque, 0, -1) }

    /// Takes whatever is typed within `area`, and the focus with it.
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

package final class Spinner: Widget {
    package init(_ name: String, isSpinning: @escaping @autoclosure () -> Bool) {
        super.init(gtk_spinner_get_type())
        accessibleName(name).visible(if: isSpinning()).binding("spinning", to: isSpinning)
    }
}

package final class ProgressBar: Widget {
    package init(_ name: String, _ fraction: @escaping @autoclosure () -> Double) {
        super.init(gtk_progress_bar_get_type())
        accessibleName(name).binding("fraction", to: fraction)
    }
}

/// Keys, drawn as keys.
package final class ShortcutLabel: Widget {
    package init(_ keys: String) {
        super.init(
            gtk_shortcut_label_get_type(),
            ["accelerator": keys.firstShortcut, "valign": Alignment.center.rawValue])
    }
}

extension String {
    var firstShortcut: String { String(prefix { $0 != "|" }) }

    /// `Ctrl+N` for `<Control>n`.
    package var shortcutDescription: String {
        var (key, modifiers) = (guint(0), GdkModifierType(0))
        gtk_accelerator_parse(firstShortcut, &key, &modifiers)
        guard let words = gtk_accelerator_get_label(key, modifiers) else { return "" }
        defer { g_free(words) }
        return String(cString: words)
    }
}
