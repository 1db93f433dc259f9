internal import CFobAdwaita
import FobImages

/// An icon from the theme. It is decorative, so a screen reader skips it.
package final class Icon: Widget {
    package init(_ name: String, size: Int = -1) {
        super.init(
            gtk_image_get_type(),
            [
                "icon-name": name, "pixel-size": size,
                "accessible-role": GTK_ACCESSIBLE_ROLE_PRESENTATION.number,
            ])
    }

    /// Shows a bitmap instead of a named icon.
    package init(size: Int, _ bitmap: @escaping @autoclosure () -> Bitmap?) {
        super.init(
            gtk_image_get_type(),
            ["pixel-size": size, "accessible-role": GTK_ACCESSIBLE_ROLE_PRESENTATION.number])
        var shown: Bitmap?
        bind {
            guard bitmap() != shown else { return }
            shown = bitmap()
            gtk_image_set_from_paintable($0.opaque, shown?.texture.opaque)
        }
    }
}

/// A bitmap that is scaled to fit.
package final class Picture: Widget {
    package init(_ name: String, _ bitmap: @escaping @autoclosure () -> Bitmap?) {
        super.init(gtk_picture_get_type())
        accessibleName(name).bind { gtk_picture_set_paintable($0.opaque, bitmap()?.texture.opaque) }
    }
}

extension Bitmap {
    @MainActor fileprivate var texture: Object {
        let bytes = g_bytes_new(pixels, gsize(pixels.count))
        defer { g_bytes_unref(bytes) }
        return Object(
            taking: gpointer(
                gdk_memory_texture_new(
                    Int32(width), Int32(height), GDK_MEMORY_R8G8B8A8, bytes, gsize(4 * width))))
    }
}

/// A ring in the text color, which shows the fraction that remains.
package final class ProgressRing: Widget {
    package init(_ fraction: @escaping @autoclosure () -> Double) {
        super.init(gtk_drawing_area_get_type(), ["accessible-role": GTK_ACCESSIBLE_ROLE_IMG.number])
        var remaining = 0.0
        let draw = Callback<(OpaquePointer?, Double), Void>.retain { [self] context, size in
            var color = GdkRGBA()
            gtk_style_context_get_color(gtk_widget_get_style_context(pointer()), &color)
            cairo_set_line_width(context, size / 6)
            for (arc, opacity) in [(1, 0.2), (remaining, 1)] {
                cairo_set_source_rgba(
                    context, Double(color.red), Double(color.green), Double(color.blue),
                    Double(color.alpha) * opacity)
                cairo_arc(context, size / 2, size / 2, size * 5 / 12, (1.5 - 2 * arc) * .pi, 1.5 * .pi)
                cairo_stroke(context)
            }
        }
        gtk_drawing_area_set_draw_func(
            pointer(),
            { _, context, width, height, data in
                _ = Callback<(OpaquePointer?, Double), Void>.call(data, (context, Double(min(width, height))))
            }, draw, { releaseCallback($0) })
        bind {
            remaining = fraction()
            gtk_widget_queue_draw($0.pointer())
        }
    }
}
