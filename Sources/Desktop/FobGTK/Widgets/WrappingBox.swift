internal import CFobAdwaita

/// Small widgets in a row, which continues on the next line when it is full.
package final class WrappingBox: Widget {
    /// - Parameter items: Each widget, with the name of its cell for a screen reader.
    package init(_ items: [(name: String, widget: Widget)]) {
        super.init(
            gtk_flow_box_get_type(),
            [
                "selection-mode": GTK_SELECTION_NONE.number, "column-spacing": 6, "row-spacing": 6,
                "max-children-per-line": max(1, items.count), "halign": Alignment.start.rawValue,
            ])
        for (name, widget) in items {
            let cell = Widget(gtk_flow_box_child_get_type(), ["child": widget, "focusable": false])
            gtk_flow_box_append(opaque, cell.accessibleName(name).styled("plain-cell").pointer())
        }
    }
}
