internal import CFobAdwaita

/// A widget with another drawn over it. Clicks go through to the one below.
package final class Overlay: Widget {
    package init(_ child: Widget, under cover: Widget) {
        super.init(gtk_overlay_get_type(), ["child": child])
        cover.set("can-target", false)
        gtk_overlay_add_overlay(opaque, cover.pointer())
    }
}
