internal import CFobAdwaita

/// A popover of a fixed size, which leaves the keyboard focus where it is.
package final class Popover: Widget {
    private let anchor: Widget

    /// - Parameter onLeave: Called when the anchor disappears, or neither it nor the popover has the focus.
    package init(over anchor: Widget, width: Int, height: Int, _ child: Widget, onLeave: @escaping () -> Void)
    {
        self.anchor = anchor
        // A scrolled window that cannot scroll gives its child no say in the size.
        let never = GTK_POLICY_EXTERNAL.number
        let frame = Widget(
            gtk_scrolled_window_get_type(),
            ["child": child, "hscrollbar-policy": never, "vscrollbar-policy": never])
        super.init(
            gtk_popover_get_type(),
            [
                "child": frame.minimumSize(width: width, height: height), "autohide": false,
                "has-arrow": false,
                "halign": Alignment.start.rawValue,
            ])
        guard let window = anchor.window else { return }
        if gdk_display_is_composited(gtk_widget_get_display(anchor.pointer())) == 0 { removeShadow() }
        // The anchor would get the events that the popover leaves unhandled, if it were the parent.
        gtk_widget_set_parent(pointer(), window.pointer())
        let check = { [self] in
            MainLoop.soon {
                let hasFocus = window.isActive && (anchor.containsFocus || self.containsFocus)
                if self.isAlive, !hasFocus { onLeave() }
            }
        }
        window.on("notify::focus-widget", whileAlive: self) { _ in check() }
        window.on("notify::is-active", whileAlive: self) { _ in check() }
        anchor.on("unmap", whileAlive: self) { _ in onLeave() }
    }

    /// Shows the popover below a rectangle of the anchor, or hides it if that is out of sight.
    package func show(belowX x: Double, y: Double, width: Double, height: Double) {
        guard isAlive, let window = anchor.window else { return }
        let (right, bottom) = (
            gtk_widget_get_width(anchor.pointer()), gtk_widget_get_height(anchor.pointer())
        )
        let (left, top) = (max(x, 0), max(y, 0))
        let size = (
            width: min(x + width, Double(right)) - left, height: min(y + height, Double(bottom)) - top
        )
        var corner = graphene_point_t(x: Float(left), y: Float(top))
        let isInSight = size.width >= 1 && size.height >= 1
        guard isInSight, gtk_widget_compute_point(anchor.pointer(), window.pointer(), [corner], &corner) != 0
        else { return isVisible = false }
        var area = GdkRectangle(
            x: Int32(corner.x), y: Int32(corner.y), width: Int32(size.width), height: Int32(size.height) + 4)
        gtk_popover_set_pointing_to(pointer(), &area)
        // Showing a popover moves the focus into it, unless nothing there can take it.
        let canFocus: Bool = get("can-focus")
        if !isVisible { set("can-focus", false) }
        isVisible = true
        set("can-focus", canFocus)
    }

    package func remove() {
        guard isAlive, let popover = g_object_ref(raw) else { return }
        isVisible = false
        // GTK 4.8 can keep a closed popover as the widget under the pointer. This makes it look again.
        set("sensitive", false)
        gtk_widget_unparent(pointer())
        MainLoop.soon { g_object_unref(popover) }
    }

    /// Without a compositor the shadow is a black border, which would cover what the popover points at.
    private func removeShadow() {
        guard let contents = gtk_popover_get_child(pointer()).flatMap(gtk_widget_get_parent) else { return }
        let style = Object(borrowing: Self.new(gtk_css_provider_get_type()))
        gtk_css_provider_load_from_data(style.pointer(), "* { box-shadow: none; border-radius: 0; }", -1)
        gtk_style_context_add_provider(
            gtk_widget_get_style_context(contents), style.opaque,
            guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION))
    }
}
