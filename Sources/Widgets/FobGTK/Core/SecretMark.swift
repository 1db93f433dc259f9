internal import CFobAdwaita

/// The extra type on the clipboard that tells clipboard managers to keep no copy.
///
/// GTK lists it but will not send its value, because the name has no slash. Some managers ask for that value, so on
/// X11 it is sent from here. Wayland leaves no way in.
@MainActor enum SecretMark {
    private static let (name, value) = ("x-kde-passwordManagerHint", "secret")

    /// The caller owns it.
    static func content() -> UnsafeMutablePointer<GdkContentProvider>? {
        _ = answering
        let bytes = g_bytes_new(value, gsize(value.utf8.count))
        defer { g_bytes_unref(bytes) }
        return gdk_content_provider_new_for_bytes(name, bytes)
    }

    private static let answering: Void = {
        let display = Object(borrowing: gpointer(gdk_display_get_default()))
        guard g_type_check_instance_is_a(display.pointer(), gdk_x11_display_get_type()) != 0 else { return }
        g_signal_add_emission_hook(
            g_signal_lookup("xevent", gdk_x11_display_get_type()), 0,
            { _, _, arguments, _ in
                if let event = g_value_get_pointer(arguments?.successor()) {
                    SecretMark.answer(event.assumingMemoryBound(to: XEvent.self))
                }
                return 1
            }, nil, nil)
    }()

    private static func answer(_ event: UnsafeMutablePointer<XEvent>) {
        let (request, display) = (event.pointee.xselectionrequest, gdk_display_get_default())
        guard request.type == SelectionRequest,
            request.target == gdk_x11_get_xatom_by_name_for_display(display, name)
        else { return }
        var reply = XEvent(
            xselection: XSelectionEvent(
                type: SelectionNotify, serial: 0, send_event: 1, display: request.display,
                requestor: request.requestor,
                selection: request.selection, target: request.target, property: request.property,
                time: request.time))
        // Whoever asked may be gone.
        gdk_x11_display_error_trap_push(display)
        XChangeProperty(
            request.display, request.requestor, request.property, request.target, 8, PropModeReplace, value,
            Int32(value.utf8.count))
        XSendEvent(request.display, request.requestor, 0, 0, &reply)
        gdk_x11_display_error_trap_pop_ignored(display)
        // So that GTK does not refuse it too.
        event.pointee.type = LASTEvent
    }
}
