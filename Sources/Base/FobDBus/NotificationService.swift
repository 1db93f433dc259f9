import FobLinux
import FobOTP
import FobText

/// The desktop's notifications (specifications.freedesktop.org/notification-spec) and its screen saver.
package final class NotificationService {
    private let bus: DBusConnection

    private static let notifications = DBusConnection.Interface(
        service: "org.freedesktop.Notifications", path: "/org/freedesktop/Notifications",
        name: "org.freedesktop.Notifications")

    private static let screenSaver = DBusConnection.Interface(
        service: "org.freedesktop.ScreenSaver", path: "/org/freedesktop/ScreenSaver",
        name: "org.freedesktop.ScreenSaver")

    package enum Event {
        /// A notification was clicked. It may be another program's.
        case clicked(UInt32)
        case serviceStarted, serviceStopped, screenSaverChanged
    }

    package init(report: @escaping (Event) -> Void = { _ in }) throws {
        guard let bus = DBusConnection.session() else {
            throw Failure("There is no desktop session to notify. Run this from your desktop, not over SSH.")
        }
        self.bus = bus
        bus.watch("ActionInvoked", of: Self.notifications.name, from: Self.notifications.service) {
            $0.readUInt32().map { report(.clicked($0)) }
        }
        bus.watch("ActiveChanged", of: Self.screenSaver.name, from: Self.screenSaver.service) { _ in
            report(.screenSaverChanged)
        }
        bus.watch("NameOwnerChanged", of: "org.freedesktop.DBus", from: "org.freedesktop.DBus") { signal in
            guard signal.readString() == Self.notifications.service else { return }
            let oldOwner = signal.readString()
            let newOwner = signal.readString()
            if oldOwner != "" { report(.serviceStopped) }
            if newOwner != "" { report(.serviceStarted) }
        }
    }

    /// A descriptor that becomes readable when ``process()`` has work, or `nil` once the session is over.
    package var events: FileDescriptor? { bus.events }

    package func process() { bus.process() }

    /// Some desktops tell only their screen saver's clients, and not logind, that the screen is locked.
    package var isScreenSaverOn: Bool { bus.call(Self.screenSaver.method("GetActive"))?.readBool() ?? false }

    /// The service's name, or `nil` if none answers.
    package var name: String? {
        bus.call(Self.notifications.method("GetServerInformation"), timeout: 5)?.readString()
    }

    /// The service's capabilities, such as `actions`, or `nil` if it does not answer.
    package var capabilities: [String]? {
        bus.call(Self.notifications.method("GetCapabilities"))?.readValue()?.strings
    }

    /// Shows plain text, and returns the notification's id. GNOME removes it when this process ends.
    ///
    /// - Parameters:
    ///   - seconds: For how long to show a code. Such a notification has a sound, and stays out of the history.
    ///   - action: The label of a button, which does the same as a click on the notification.
    ///   - isTransient: Whether to keep a notification that has no code out of the history too.
    @discardableResult
    package func post(
        _ title: String, _ body: String, for seconds: UInt64? = nil, action: String? = nil,
        isTransient: Bool = false
    ) throws
        -> UInt32
    {
        var hints: [String: DBusValue] = ["desktop-entry": .string(Release.applicationID)]
        if isTransient { hints["transient"] = .bool(true) }
        if seconds != nil { hints.merge(hintsForCode) { $1 } }
        let readsMarkup = capabilities?.contains("body-markup") ?? true
        let call = Self.notifications.method(
            "Notify", .string("Fob"), .uint32(0), .string(Release.applicationID), .string(title),
            .string(readsMarkup ? body.escapedForMarkup : body),
            .strings(action.map { ["default", $0, "button", $0] } ?? []), .dictionary(hints),
            .int32(seconds.map { Int32(min($0, 86_400)) * 1000 } ?? -1))
        guard let id = bus.call(call, timeout: 5)?.readUInt32() else {
            throw Failure(
                "The desktop did not accept the notification. Check that a notification service is running.")
        }
        return id
    }

    package func withdraw(_ id: UInt32) {
        bus.call(Self.notifications.method("CloseNotification", .uint32(id)))
    }

    /// GNOME ignores a notification's timeout. It hides a banner after four seconds, and destroys a transient one with
    /// it; only a critical one stays, with its button in view. It keeps no history of those that are withdrawn.
    private var hintsForCode: [String: DBusValue] {
        let normalUrgency: UInt8 = 1
        let criticalUrgency: UInt8 = 2
        let sound = DBusValue.string("complete")
        guard name == "gnome-shell" else { return ["sound-name": sound, "transient": .bool(true)] }
        return [
            "sound-name": sound, "urgency": .byte(shouldNotInterruptGNOME ? normalUrgency : criticalUrgency),
        ]
    }

    /// Whether Do Not Disturb is on, or a video or presentation is running. A critical notification would interrupt it.
    private var shouldNotInterruptGNOME: Bool {
        let schema = "org.gnome.desktop.notifications"
        let appSchema = "\(schema).application:/org/gnome/desktop/notifications/application/app-fob-fob/"
        let showsBanners = [schema, appSchema].allSatisfy {
            (try? Subprocess("gsettings", "get", $0, "show-banners").output(limit: 64).revealText())
                == "true\n"
        }
        let sessionManager = DBusConnection.Interface(
            service: "org.gnome.SessionManager", path: "/org/gnome/SessionManager",
            name: "org.gnome.SessionManager")
        let idleFlag: UInt32 = 8
        guard showsBanners else { return true }
        return bus.call(sessionManager.method("IsInhibited", .uint32(idleFlag)))?.readBool() ?? false
    }
}
