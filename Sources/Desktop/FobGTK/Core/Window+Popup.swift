internal import CFobAdwaita

extension Window {
    /// Makes a small window that has no title bar.
    ///
    /// It cannot be resized, which makes tiling window managers float it.
    package convenience init(popupTitled title: String, icon: String, width: Int) {
        self.init(
            adw_window_get_type(),
            [
                "title": title, "icon-name": icon, "default-width": width, "default-height": 1,
                "resizable": false,
            ])
    }

    package var isActive: Bool { self.get("is-active") }

    /// Starts following the keyboard. The function that it returns says whether any key is down.
    package func trackHeldKeys() -> () -> Bool {
        var heldKeycodes: Set<Keycode> = []
        let controller = addController(gtk_event_controller_key_get_type(), capturing: true)
        controller.on("key-pressed") { heldKeycodes.insert($0[2]) }
        controller.on("key-released") { heldKeycodes.remove($0[2]) }
        // Another window gets the releases from then on.
        onFocusChange { _ in heldKeycodes = [] }
        return { !heldKeycodes.isEmpty }
    }
}

/// A key's number, which GTK's signals give unsigned.
private struct Keycode: Hashable, Unboxable {
    var number = 0

    static let placeholder = Keycode()

    var boxed: GValue { number.boxed }
}

extension Keycode {
    init(unboxing value: UnsafePointer<GValue>) { number = Int(g_value_get_uint(value)) }
}

extension SearchField {
    package func moveCursorToEnd() { gtk_editable_set_position(opaque, -1) }
}

/// A container whose child is built only once the window is on the screen, so that the window appears sooner.
package final class AfterFirstFrame: Widget {
    package init(_ make: @escaping () -> Widget) {
        super.init(adw_bin_get_type())
        beforeNextFrame { [self] in MainLoop.soon { self.set("child", make()) } }
    }
}
