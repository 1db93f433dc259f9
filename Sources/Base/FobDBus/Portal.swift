import FobLinux
import FobText

/// The desktop portal (flatpak.github.io/xdg-desktop-portal), which answers only a process that it can inspect.
package final class Portal {
    package struct Response {
        package enum Status: UInt32 {
            case success = 0
            case canceled = 1
            /// The request failed, or the desktop remembers that the user denied it.
            case ended = 2
        }

        package let status: Status
        package let results: [String: DBusValue]
    }

    package let bus: DBusConnection
    private var responses: [String: Response] = [:]

    /// How long the user may take to answer one of the desktop's dialogs.
    package static let dialogTimeout = 120.0

    private static let service = "org.freedesktop.portal.Desktop"
    /// The first call may have to start the portal.
    private static let callTimeout: UInt64 = 30

    /// Returns `nil` if there is no session bus.
    package init?() {
        guard let bus = DBusConnection.session() else { return nil }
        self.bus = bus
        bus.watch("Response", of: "org.freedesktop.portal.Request", from: Self.service) {
            [weak self] signal in
            self?.responses[signal.path ?? ""] = Response(
                status: signal.readUInt32().flatMap(Response.Status.init) ?? .ended,
                results: signal.readValue()?.dictionary ?? [:])
        }
    }

    /// - Parameter name: What follows `org.freedesktop.portal.`.
    package static func interface(_ name: String, at path: String = "/org/freedesktop/portal/desktop")
        -> DBusConnection.Interface
    {
        DBusConnection.Interface(service: service, path: path, name: "org.freedesktop.portal.\(name)")
    }

    /// A portal's version, or `nil` if the desktop lacks that portal.
    package func version(of name: String) -> UInt32? {
        bus.call(Self.interface(name).property("version"), timeout: Self.callTimeout)?.readValue()?.uint32
    }

    /// Tells the portal that the caller is Fob, for its dialogs and stored permissions. It must be the first call.
    package func registerAsFob() {
        let registry = DBusConnection.Interface(
            service: Self.service, path: Self.interface("").path, name: "org.freedesktop.host.portal.Registry"
        )
        // Older portals lack this, and work without it.
        bus.call(
            registry.method("Register", .string(Release.applicationID), .dictionary([:])),
            timeout: Self.callTimeout
        )
    }

    /// Makes a call that may put a dialog before the user, and waits for the outcome.
    ///
    /// - Returns: `nil` if the desktop lacks that portal. A dialog that is left unanswered counts as canceled.
    package func request(_ call: DBusConnection.Call, options: [String: DBusValue]) -> Response? {
        var call = call
        call.arguments.append(.dictionary(options.merging(["handle_token": Self.newToken()]) { $1 }))
        guard let handle = bus.call(call, timeout: Self.callTimeout)?.readString("o") else { return nil }
        let deadline = WallClock.uptime + Self.dialogTimeout
        while true {
            bus.process()
            if let response = responses.removeValue(forKey: handle) { return response }
            guard let events = bus.events, events.becomesReadable(within: deadline - WallClock.uptime) else {
                break
            }
        }
        bus.call(Self.interface("Request", at: handle).method("Close"))
        return Response(status: .canceled, results: [:])
    }

    /// A unique name for a request or a session.
    package static func newToken() -> DBusValue { .string("fob\(UInt64.random(in: .min ... .max))") }
}
