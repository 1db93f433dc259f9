import FobSupport

/// The desktop's notifications (specifications.freedesktop.org/notification-spec) and its screen saver.
final class Desktop {
    private let bus: Bus

    private static let notifications = Bus.Interface(
        service: "org.freedesktop.Notifications", path: "/org/freedesktop/Notifications",
        name: "org.freedesktop.Notifications")

    private static let screenSaver = Bus.Interface(
        service: "org.freedesktop.ScreenSaver", path: "/org/freedesktop/ScreenSaver",
        name: "org.freedesktop.ScreenSaver")

    enum Event {
        /// With the id of any program's notification.
        case clicked(UInt32)
        case serviceBegan, serviceEnded, screenSaverChanged
    }

    init(report: @escaping (Event) -> Void = { _ in }) throws {
        guard let bus = Bus.session() else {
            throw Failure("There is no desktop session to notify. Run this from your desktop, not over SSH.")
        }
        self.bus = bus
        bus.watch("ActionInvoked", of: Self.notifications.name, from: Self.notifications.service) {
            $0.number().map { report(.clicked($0)) }
        }
        bus.watch("ActiveChanged", of: Self.screenSaver.name, from: Self.screenSaver.service) { _ in
            report(.screenSaverChanged)
        }
        bus.watch("NameOwnerChanged", of: "org.freedesktop.DBus", from: "org.freedesktop.DBus") { signal in
            guard signal.text() == Self.notifications.service else { return }
            if signal.text() != "" { report(.serviceEnded) }
            if signal.text() != "" { report(.serviceBegan) }
        }
    }

    /// Readable when ``process()`` has work. `nil` once the session is over.
    var events: Descriptor? { bus.events }

    func process() { bus.process() }

    /// Some desktops tell only their screen saver's clients, and not logind, that the screen is locked.
    var isScreenSaverOn: Bool { bus.ask(Self.screenSaver.method("GetActive"))?.flag() == true }

    /// Shows plain text, and returns the notification's id.
    ///
    /// - Parameter seconds: How long a notice of a code lasts. It comes with a sound, and stays out of the history.
    @discardableResult
    func post(_ title: String, _ body: String, for seconds: UInt64? = nil, action: String? = nil) throws
        -> UInt32
    {
        let hints: BusValue =
            seconds == nil
            ? .options(["desktop-entry": .text(Release.applicationID)])
            : .options([
                "desktop-entry": .text(Release.applicationID), "transient": .flag(true),
                "sound-name": .text("complete"),
            ])
        let call = Self.notifications.method(
            "Notify", .text("Fob"), .number(0), .text(Release.applicationID), .text(title),
            .text(readsMarkup ? body.escapedForMarkup : body),
            .texts(action.map { ["default", $0] } ?? []), hints,
            .signed(seconds.map { Int32(min($0, 86_400)) * 1000 } ?? -1))
        guard let id = bus.ask(call, within: 5)?.number() else {
            throw Failure(
                "The desktop did not take the notification. Check that a notification service is running.")
        }
        return id
    }

    func withdraw(_ id: UInt32) { bus.ask(Self.notifications.method("CloseNotification", .number(id))) }

    private var readsMarkup: Bool {
        guard let abilities = bus.ask(Self.notifications.method("GetCapabilities")), abilities.enter("a", "s")
        else { return true }
        return AnyIterator { abilities.text() }.contains("body-markup")
    }
}
