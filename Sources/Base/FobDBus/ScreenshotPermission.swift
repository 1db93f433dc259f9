internal import CFobSystemd
import Glibc

/// The user's answer to "allow screenshots?", which the portal stores and does not ask for again.
package struct ScreenshotPermission {
    private let bus: DBusConnection
    /// The stored answer, and the application that it is stored for.
    private let entry: (application: String, isAllowed: Bool)?

    private static let store = DBusConnection.Interface(
        service: "org.freedesktop.impl.portal.PermissionStore",
        path: "/org/freedesktop/impl/portal/PermissionStore",
        name: "org.freedesktop.impl.portal.PermissionStore")

    /// Reads the stored answer.
    package init(on bus: DBusConnection) {
        self.bus = bus
        let reply = bus.call(
            Self.store.method("Lookup", .string("screenshot"), .string("screenshot")), timeout: 10)
        let answers = reply?.readValue()?.dictionary ?? [:]
        let application = answers.keys.filter(Self.isThisProcess).max { $0.count < $1.count }
        entry = application.map { ($0, answers[$0]?.strings == ["yes"]) }
    }

    /// The answer, or `nil` if the user has not been asked.
    package var isAllowed: Bool? { entry?.isAllowed }

    /// Makes the desktop ask again.
    package func forget() {
        guard let entry else { return }
        bus.call(
            Self.store.method(
                "DeletePermission", .string("screenshot"), .string("screenshot"), .string(entry.application)))
    }

    /// The portal names a caller by its systemd unit, such as `app-gnome-app.fob.Fob-123.scope`. The unit may be a
    /// terminal's. Outside any application's unit the name is empty.
    private static func isThisProcess(_ application: String) -> Bool {
        var name: UnsafeMutablePointer<CChar>?
        defer { free(name) }
        guard sd_pid_get_user_unit(0, &name) >= 0, let unit = name.map({ String(cString: $0) }),
            unit.hasPrefix("app-")
        else { return application.isEmpty }
        let escaped = application.map { $0 == "-" ? #"\x2d"# : String($0) }.joined()
        return !application.isEmpty
            && unit.split(whereSeparator: "-@".contains).contains {
                [escaped, escaped + ".service"].contains(String($0))
            }
    }
}
