internal import CFobAdwaita

/// Places its children as words are placed in a paragraph. `GtkFlowBox` would line them up in columns.
package final class WrappingBox: Widget {
    private typealias Pointer = UnsafeMutablePointer<GtkWidget>

    private static let spacing: Int32 = 6

    package init(@WidgetBuilder _ children: () -> [Widget]) {
        super.init(gtk_box_get_type())
        for child in children() { gtk_box_append(pointer(), child.pointer()) }
        let layout = gtk_custom_layout_new(
            { _ in GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH },
            { box, orientation, width, minimum, natural, _, _ in
                let size = WrappingBox.size(of: box, orientation, forWidth: width)
                minimum?.pointee = size
                natural?.pointee = size
            },
            { box, width, _, _ in
                for (child, area) in WrappingBox.areas(in: box, width: width) {
                    withUnsafePointer(to: area) { gtk_widget_size_allocate(child, $0, -1) }
                }
            })
        gtk_widget_set_layout_manager(pointer(), layout)
    }

    /// - Parameter width: This is negative if GTK asks for the height at any width.
    private static func size(of box: Pointer?, _ orientation: GtkOrientation, forWidth width: Int32) -> Int32
    {
        guard orientation == GTK_ORIENTATION_VERTICAL else {
            return children(of: box).map { measure($0, orientation).minimum }.max() ?? 0
        }
        return areas(in: box, width: width < 0 ? .max / 2 : width).map { $0.area.y + $0.area.height }.max()
            ?? 0
    }

    private static func areas(in box: Pointer?, width: Int32) -> [(child: Pointer, area: GtkAllocation)] {
        let isRightToLeft = gtk_widget_get_direction(box) == GTK_TEXT_DIR_RTL
        var x: Int32 = 0
        var y: Int32 = 0
        var bottom: Int32 = 0
        return children(of: box).map { child in
            let widths = measure(child, GTK_ORIENTATION_HORIZONTAL)
            let childWidth = max(widths.minimum, min(widths.natural, width))
            let height = measure(child, GTK_ORIENTATION_VERTICAL, for: childWidth).natural
            if x > 0, x + childWidth > width {
                x = 0
                y = bottom + spacing
            }
            let area = GtkAllocation(
                x: isRightToLeft ? width - x - childWidth : x, y: y, width: childWidth, height: height)
            x += childWidth + spacing
            bottom = max(bottom, y + height)
            return (child, area)
        }
    }

    private static func measure(_ child: Pointer, _ orientation: GtkOrientation, for size: Int32 = -1) -> (
        minimum: Int32, natural: Int32
    ) {
        var minimum: Int32 = 0
        var natural: Int32 = 0
        gtk_widget_measure(child, orientation, size, &minimum, &natural, nil, nil)
        return (minimum, natural)
    }

    private static func children(of box: Pointer?) -> [Pointer] {
        gtk_widget_get_first_child(box).map { Array(sequence(first: $0, next: gtk_widget_get_next_sibling)) }
            ?? []
    }
}
