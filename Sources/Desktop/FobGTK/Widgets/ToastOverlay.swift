internal import CFobAdwaita
import FobText

package final class ToastOverlay: Widget {
    private var shown: Object?

    package init(_ child: Widget) { super.init(adw_toast_overlay_get_type(), ["child": child]) }

    /// Replaces the current toast, or removes it if `text` is `nil`.
    package func show(_ text: String?, action: MenuAction? = nil) {
        if let shown, shown.isAlive { adw_toast_dismiss(shown.opaque) }
        shown = nil
        guard let text else { return }
        let toast = Object(
            borrowing: Self.new(
                adw_toast_get_type(),
                [
                    "custom-title": Label(text, isAlert: true).ellipsized().styled("heading"),
                    "timeout": action == nil ? 3 : 10,
                ]))
        if let action {
            toast.set("button-label", action.title)
            toast.on("button-clicked") { _ in action.run() }
        }
        toast.on("dismissed") { [self] _ in if shown === toast { shown = nil } }
        adw_toast_overlay_add_toast(opaque, OpaquePointer(g_object_ref(toast.raw)))
        shown = toast
        for button in Widget(borrowing: gtk_widget_get_last_child(pointer())).descendants(
            ofType: gtk_button_get_type())
        {
            button.setAccessibleName((button.get("label") as String).nonBlank ?? "Dismiss")
        }
    }
}
