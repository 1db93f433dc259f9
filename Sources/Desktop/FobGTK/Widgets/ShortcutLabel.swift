internal import CFobAdwaita

/// A keyboard shortcut, drawn as keycaps.
package final class ShortcutLabel: Widget {
    package init(_ keys: String) {
        super.init(
            gtk_shortcut_label_get_type(),
            ["accelerator": keys.firstShortcut, "valign": Alignment.center.rawValue])
    }
}

extension String {
    var firstShortcut: String { String(prefix { $0 != "|" }) }

    /// The shortcut as users read it, such as `Ctrl+N` for `<Control>n`.
    package var shortcutDescription: String {
        var key = guint(0)
        var modifiers = GdkModifierType(0)
        gtk_accelerator_parse(firstShortcut, &key, &modifiers)
        guard let label = gtk_accelerator_get_label(key, modifiers) else { return "" }
        defer { g_free(label) }
        return String(cString: label)
    }
}
