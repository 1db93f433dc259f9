internal import CFobAdwaita

/// The style of widgets that are also shown in other programs' windows, and so must bring their own.
@MainActor package enum StyleSheet {
    private static var added: Set<String> = []

    /// The program's own rules come first.
    package static func addOnce(_ style: String) {
        guard added.insert(style).inserted else { return }
        let provider = Object(taking: gtk_css_provider_new())
        gtk_css_provider_load_from_data(provider.pointer(), style, -1)
        gtk_style_context_add_provider_for_display(
            gdk_display_get_default(), provider.opaque, guint(GTK_STYLE_PROVIDER_PRIORITY_SETTINGS))
    }
}
