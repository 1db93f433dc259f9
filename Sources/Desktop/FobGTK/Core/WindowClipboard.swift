internal import CFobAdwaita
import FobOTP

/// GTK's clipboard. On Wayland it works only while a window of this process has the focus.
@MainActor package enum WindowClipboard {
    private static var gdkClipboard: OpaquePointer? { gdk_display_get_clipboard(gdk_display_get_default()) }

    /// This is the last resort for a secret, because GTK can neither mark it for clipboard managers nor be relied on to clear it.
    package static func copy(_ text: String) { gdk_clipboard_set_text(gdkClipboard, text) }

    package static func read(limit: Int) async -> PastedContent? {
        let clipboard = gdkClipboard
        return await PastedContent(
            offered: gdk_clipboard_get_formats(clipboard), limit: limit,
            start: { gdk_clipboard_read_async(clipboard, $0, G_PRIORITY_DEFAULT, nil, $1, $2) },
            finish: { gdk_clipboard_read_finish(clipboard, $0, nil, nil) })
    }
}

/// What was pasted or dropped. The bytes are not decoded, because this process must not parse images.
package struct PastedContent: Sendable {
    /// Whether the bytes are a list of URIs, which is how file managers offer files.
    package let isURIList: Bool
    package let bytes: Secret

    private static let uriListType = "text/uri-list"
    fileprivate static let types = [
        "image/png", "image/jpeg", uriListType, "text/plain;charset=utf-8", "text/plain",
    ]

    @MainActor fileprivate init?(
        offered: OpaquePointer?, limit: Int,
        start: (UnsafeMutablePointer<UnsafePointer<CChar>?>, GAsyncReadyCallback, gpointer) -> Void,
        finish: @escaping (OpaquePointer?) -> UnsafeMutablePointer<GInputStream>?
    ) async {
        let formats = gdk_content_formats_union_serialize_mime_types(gdk_content_formats_ref(offered))
        defer { gdk_content_formats_unref(formats) }
        guard let type = Self.types.first(where: { gdk_content_formats_contain_mime_type(formats, $0) != 0 })
        else { return nil }
        var requestedTypes = [g_intern_string(type), nil]
        let stream = await awaitResult(
            of: { start(&requestedTypes, $0, $1) }, finish: { Object(borrowing: finish($0)) })
        guard stream.isAlive else { return nil }
        defer { g_object_unref(stream.raw) }
        var contents = SecretBuilder()
        while contents.count <= limit, let chunk = await stream.readChunk(), !chunk.isEmpty {
            contents.append(chunk)
        }
        isURIList = type == Self.uriListType
        bytes = contents.secret
    }
}

extension Object {
    fileprivate func readChunk() async -> Secret? {
        await awaitResult(of: {
            g_input_stream_read_bytes_async(pointer(), 1 << 16, G_PRIORITY_DEFAULT, nil, $0, $1)
        }) { [self] in
            guard let bytes = g_input_stream_read_bytes_finish(pointer(), $0, nil) else { return nil }
            defer { g_bytes_unref(bytes) }
            return Secret(
                UnsafeRawBufferPointer(
                    start: g_bytes_get_data(bytes, nil), count: Int(g_bytes_get_size(bytes))))
        }
    }
}

extension Chainable where Self: Widget {
    /// Accepts the files, images and text that other programs drop on the widget.
    package func onDrop(limit: Int, _ receive: @escaping (PastedContent) -> Void) -> Self {
        let target = addController(gtk_drop_target_async_get_type(), ["actions": GDK_ACTION_COPY.number])
        var types = PastedContent.types.map { g_intern_string($0) }
        let formats = gdk_content_formats_new(&types, guint(types.count))
        gtk_drop_target_async_set_formats(target.opaque, formats)
        gdk_content_formats_unref(formats)
        target.on("drop") { emission in
            let drop = Object(borrowing: g_object_ref(emission.pointer(at: 1)))
            emission.setResult(true)
            Task {
                let content = await PastedContent(
                    offered: gdk_drop_get_formats(drop.opaque), limit: limit,
                    start: { gdk_drop_read_async(drop.opaque, $0, G_PRIORITY_DEFAULT, nil, $1, $2) },
                    finish: { gdk_drop_read_finish(drop.opaque, $0, nil, nil) })
                gdk_drop_finish(drop.opaque, GDK_ACTION_COPY)
                g_object_unref(drop.raw)
                content.map(receive)
            }
        }
        return self
    }
}
