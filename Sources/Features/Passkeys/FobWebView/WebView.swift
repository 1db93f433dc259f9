internal import CFobWebKit
import FobGTK

/// A handle on a WebKitWebView.
@MainActor package struct WebView {
    package let widget: Widget

    init(_ widget: Widget) { self.widget = widget }

    /// Creates a view that stores nothing on disk. A link to a new window opens in the same view.
    package init() {
        let session = webkit_network_session_new_ephemeral()
        defer { g_object_unref(UnsafeMutableRawPointer(session)) }
        widget = Widget(borrowing: fob_web_view_new(session))
        widget.on("create") { [self] emission in
            let request = webkit_navigation_action_get_request(OpaquePointer(emission.pointer(at: 1)))
            if let address = webkit_uri_request_get_uri(request).map(String.init(cString:)),
                address.hasPrefix("http")
            {
                load(address)
            }
        }
    }

    var pointer: UnsafeMutablePointer<WebKitWebView>? { widget.pointer() }
    private var contentManager: OpaquePointer? { webkit_web_view_get_user_content_manager(pointer) }

    package func load(_ address: String) { webkit_web_view_load_uri(pointer, address) }
    package func goBack() { webkit_web_view_go_back(pointer) }
    package func goForward() { webkit_web_view_go_forward(pointer) }
    package func reload() { webkit_web_view_reload(pointer) }
    package var canGoBack: Bool { webkit_web_view_can_go_back(pointer) != 0 }
    package var canGoForward: Bool { webkit_web_view_can_go_forward(pointer) != 0 }
    package var isLoading: Bool { webkit_web_view_is_loading(pointer) != 0 }
    var zoomLevel: Double { webkit_web_view_get_zoom_level(pointer) }

    /// While a load is under way, this already names the next page.
    package var address: String { webkit_web_view_get_uri(pointer).map { String(cString: $0) } ?? "" }

    /// Whether the host app has let the page load despite a certificate error.
    var hasCertificateErrors: Bool {
        var errors = GTlsCertificateFlags(rawValue: 0)
        return webkit_web_view_get_tls_info(pointer, nil, &errors) != 0 && errors.rawValue != 0
    }

    /// Calls `run` when the address, the history or the loading state may have changed.
    package func onChange(_ run: @escaping () -> Void) {
        for signal in ["notify::uri", "notify::is-loading", "load-changed"] {
            widget.on(signal) { _ in MainLoop.soon { if widget.isAlive { run() } } }
        }
    }

    /// Calls `run` with the address of a page whose certificate is not trusted. The view stays on its old page.
    package func onBadCertificate(_ run: @escaping (String) -> Void) {
        widget.on("load-failed-with-tls-errors") { emission in
            emission.pointer(at: 1).map { run(String(cString: $0.assumingMemoryBound(to: CChar.self))) }
            emission.markHandled()
        }
    }

    /// Calls `run` with the origin of each document that the view commits, or with `nil` when it has none.
    package func onNewDocument(_ run: @escaping (String?) -> Void) {
        // A load that starts may never commit, and the old page then stays.
        widget.on("load-changed") {
            if $0.enumeration(at: 1) == WEBKIT_LOAD_COMMITTED.rawValue { run(originOfAddress) }
        }
        for signal in ["web-process-terminated", "destroy"] { widget.on(signal) { _ in run(nil) } }
    }

    /// Runs the script in every frame, before the page's own scripts. A `nil` world is the page's own.
    func inject(_ source: String, world: String?) {
        let frames = WEBKIT_USER_CONTENT_INJECT_ALL_FRAMES
        let time = WEBKIT_USER_SCRIPT_INJECT_AT_DOCUMENT_START
        let script =
            world.map { webkit_user_script_new_for_world(source, frames, time, $0, nil, nil) }
            ?? webkit_user_script_new(source, frames, time, nil, nil)
        webkit_user_content_manager_add_script(contentManager, script)
        webkit_user_script_unref(script)
    }

    /// Receives the messages of an isolated world. Returns `false` if that world already has a handler.
    func addMessageHandler(
        inWorld world: String,
        _ handle: @escaping (_ message: String, _ reply: @escaping (String) -> Void) -> Void
    ) -> Bool {
        guard
            webkit_user_content_manager_register_script_message_handler_with_reply(
                contentManager, world, world) != 0
        else { return false }
        Object(borrowing: UnsafeMutableRawPointer(contentManager)).on(
            "script-message-with-reply-received::\(world)"
        ) { emission in
            guard widget.isAlive, let value = OpaquePointer(emission.pointer(at: 1)),
                let text = jsc_value_to_string(value)
            else { return }
            defer { g_free(text) }
            let reply = webkit_script_message_reply_ref(OpaquePointer(emission.pointer(at: 2)))
            let context = g_object_ref(UnsafeMutableRawPointer(jsc_value_get_context(value)))
            handle(String(cString: text)) { text in
                let answer = jsc_value_new_string(OpaquePointer(context), text)
                webkit_script_message_reply_return_value(reply, answer)
                webkit_script_message_reply_unref(reply)
                for object in [UnsafeMutableRawPointer(answer), context] { g_object_unref(object) }
            }
            emission.markHandled()
        }
        return true
    }

    private var originOfAddress: String? {
        let origin = webkit_security_origin_new_for_uri(address)
        defer { webkit_security_origin_unref(origin) }
        guard let text = webkit_security_origin_to_string(origin) else { return nil }
        defer { g_free(text) }
        return String(cString: text)
    }
}
