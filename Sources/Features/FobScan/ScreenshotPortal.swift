internal import CFobPixbuf
import FobSupport

/// `org.freedesktop.portal.Screenshot`, the one way to see a Wayland screen on GNOME and KDE.
enum ScreenshotPortal {
    private static let (service, object) = (
        "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"
    )
    /// The desktop may ask the user's permission first.
    private static let patience = 120.0

    private final class Response {
        var code: UInt32?
        var file: Path?
    }

    /// The file that the portal wrote, or `nil` if there is no portal that can. Throws if the user says no.
    static func take(environment: Environment) throws -> Path? {
        // Without an address, GLib would start a bus of its own.
        guard environment["DBUS_SESSION_BUS_ADDRESS"] ?? environment["XDG_RUNTIME_DIR"] != nil,
            let bus = g_bus_get_sync(G_BUS_TYPE_SESSION, nil, nil)
        else { return nil }
        defer { g_object_unref(UnsafeMutableRawPointer(bus)) }

        // The answer can come before the call returns, so its path is worked out and listened to first.
        let token = "fob\(UInt32.random(in: .min ... .max))"
        let sender = String(cString: g_dbus_connection_get_unique_name(bus)).dropFirst().map {
            $0 == "." ? "_" : $0
        }
        let response = Response()
        let subscription = g_dbus_connection_signal_subscribe(
            bus, service, "org.freedesktop.portal.Request", "Response",
            "\(object)/request/\(String(sender))/\(token)", nil,
            GDBusSignalFlags(rawValue: 0),
            { _, _, _, _, _, arguments, data in ScreenshotPortal.receive(arguments, into: data) },
            Unmanaged.passRetained(response).toOpaque(),
            { if let data = $0 { Unmanaged<Response>.fromOpaque(data).release() } })
        defer { g_dbus_connection_signal_unsubscribe(bus, subscription) }

        let arguments = g_variant_parse(
            nil, "('', {'handle_token': <'\(token)'>, 'interactive': <false>})", nil, nil, nil)
        defer { g_variant_unref(arguments) }
        guard
            let reply = g_dbus_connection_call_sync(
                bus, service, object, "org.freedesktop.portal.Screenshot", "Screenshot", arguments, nil,
                GDBusCallFlags(rawValue: 0),
                10_000, nil, nil)
        else { return nil }
        g_variant_unref(reply)

        let deadline = Clock.uptime + patience
        while response.code == nil, Clock.uptime < deadline {
            if g_main_context_iteration(nil, 0) == 0 { Clock.sleep(seconds: 0.01) }
        }
        // 0 is success, 1 the user's refusal, and 2 any other failure.
        guard let code = response.code, code != 1 else {
            throw Failure("The screenshot was not allowed. Try again, and allow it.")
        }
        return response.file
    }

    private static func receive(_ arguments: OpaquePointer?, into data: UnsafeMutableRawPointer?) {
        guard let data, String(cString: g_variant_get_type_string(arguments)) == "(ua{sv})" else { return }
        let response = Unmanaged<Response>.fromOpaque(data).takeUnretainedValue()
        let (code, results) = (
            g_variant_get_child_value(arguments, 0), g_variant_get_child_value(arguments, 1)
        )
        defer { for variant in [code, results] { g_variant_unref(variant) } }
        response.code = g_variant_get_uint32(code)
        guard response.code == 0, let uri = g_variant_lookup_value(results, "uri", nil) else { return }
        defer { g_variant_unref(uri) }
        response.file = g_variant_get_string(uri, nil).flatMap { Path(fileURI: String(cString: $0)) }
    }
}
