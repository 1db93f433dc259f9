internal import CFobAdwaita

extension Widget {
    /// The size of the widget's font, in pixels.
    var fontSize: Double {
        let font = pango_context_get_font_description(gtk_widget_get_pango_context(pointer()))
        let size = Double(pango_font_description_get_size(font)) / Double(PANGO_SCALE)
        let isInPixels = pango_font_description_get_size_is_absolute(font) != 0
        return max(1, isInPixels ? size : size * 96 / 72)
    }
}
