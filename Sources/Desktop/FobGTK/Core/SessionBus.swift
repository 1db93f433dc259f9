internal import CFobAdwaita
import FobLinux

/// Connects GTK to the session bus in a way that the desktop portal accepts.
///
/// File dialogs, printing and the dark style come from the portal, which refuses a caller that it cannot inspect. A
/// process that holds a vault's key must not be open to inspection. So it connects through `xdg-dbus-proxy`, which
/// the portal inspects in its place. The proxy sees only what any program on the bus could.
@MainActor enum SessionBus {
    /// The proxy exits when this connection closes.
    private static var proxy: HelperConnection?

    /// Call it before GTK starts. Returns false if there is no bus or no proxy.
    static func connectThroughProxy() -> Bool {
        let variable = "DBUS_SESSION_BUS_ADDRESS"
        guard let address = Environment.current[variable] ?? defaultAddress,
            let folder = try? Path.makeTemporaryFolder(prefix: "fob-bus-")
        else { return false }
        defer { try? folder.removeTree() }
        let socket = (folder / "bus").description
        guard
            let started = try? Subprocess("xdg-dbus-proxy", "--fd=1", address, socket).startWithConnection(),
            started.becomesReady(within: 10)
        else { return false }
        // GLib reuses the first connection for the whole process.
        let connection = withEnvironmentVariable(variable, unixAddress(of: socket)) {
            g_bus_get_sync(G_BUS_TYPE_SESSION, nil, nil)
        }
        guard connection != nil else { return false }
        proxy = started
        return true
    }

    private static var defaultAddress: String? {
        Environment.current["XDG_RUNTIME_DIR"].map { Path($0) / "bus" }.flatMap {
            $0.isAbsent ? nil : unixAddress(of: $0.description)
        }
    }

    private static func unixAddress(of socket: String) -> String {
        let escaped = g_dbus_address_escape_value(socket)
        defer { g_free(escaped) }
        return "unix:path=\(escaped.map { String(cString: $0) } ?? "")"
    }
}
