internal import CFobAdwaita

/// Shows its children side by side in the width that its siblings leave, and leaves out those that do not fit whole.
package final class AsManyAsFit: Widget {
    private static let spacing: Int32 = 5

    package init(@WidgetBuilder _ children: () -> [Widget]) {
        super.init(gtk_box_get_type(), ["hexpand": true])
        for child in children() { gtk_box_append(pointer(), child.pointer()) }
        // It asks for no size at all, so it changes neither its siblings' widths nor its line's height.
        let layout = gtk_custom_layout_new(
            nil, { _, _, _, _, _, _, _ in },
            { box, width, height, _ in AsManyAsFit.placeChildren(of: box, width: width, height: height) })
        gtk_widget_set_layout_manager(pointer(), layout)
    }

    private static func placeChildren(of box: UnsafeMutablePointer<GtkWidget>?, width: Int32, height: Int32) {
        guard let first = gtk_widget_get_first_child(box) else { return }
        let isRightToLeft = gtk_widget_get_direction(box) == GTK_TEXT_DIR_RTL
        var end: Int32 = 0
        for child in sequence(first: first, next: gtk_widget_get_next_sibling)
        where gtk_widget_get_visible(child) != 0 {
            var size = GtkRequisition()
            gtk_widget_get_preferred_size(child, nil, &size)
            end += spacing + size.width
            gtk_widget_set_child_visible(child, (end <= width).flag)
            guard end <= width else { continue }
            var area = GtkAllocation(
                x: isRightToLeft ? width - end : end - size.width, y: (height - size.height) / 2,
                width: size.width, height: size.height)
            gtk_widget_size_allocate(child, &area, -1)
        }
    }
}
