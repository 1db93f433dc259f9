import FobLinux
import Glibc

/// Hears from logind that one of the user's screens has locked or unlocked, or that the computer will sleep.
///
/// Every call is asynchronous, so that a stuck bus cannot keep the agent from serving.
package final class Logind {
    package enum Event {
        case screenLocked, screenUnlocked, sleeping, awake

        /// Whether secrets must now go.
        package var isLocking: Bool { self == .screenLocked || self == .sleeping }
    }

    private let bus: DBusConnection
    private let report: (Event) -> Void
    /// While this is open, a suspend waits, so that the key is gone before memory is left unattended.
    private var inhibitor: DBusMessage?
    private var hasAskedForInhibitor = false

    private static let service = "org.freedesktop.login1"
    private static let manager = DBusConnection.Interface(
        service: service, path: "/org/freedesktop/login1", name: "\(service).Manager")

    private static func session(_ path: String = "") -> DBusConnection.Interface {
        DBusConnection.Interface(service: service, path: path, name: "\(service).Session")
    }

    /// `nil` if there is no system bus.
    package init?(report: @escaping (Event) -> Void) {
        guard let bus = DBusConnection.system() else { return nil }
        self.bus = bus
        self.report = report
        bus.watch("PrepareForSleep", of: Self.manager.name, from: Self.service) {
            report($0.readBool() == true ? .sleeping : .awake)
        }
        for (member, isLocked) in [("Lock", true), ("Unlock", false)] {
            bus.watch(member, of: Self.session().name, from: Self.service) { [weak self] in
                self?.heard($0, isLocked: isLocked)
            }
        }
        bus.watch("PropertiesChanged", of: "org.freedesktop.DBus.Properties", from: Self.service) {
            [weak self] in
            if let isLocked = Self.lockedHint(in: $0) { self?.heard($0, isLocked: isLocked) }
        }
    }

    /// Readable when ``process(delayingSleep:)`` has work.
    package var events: FileDescriptor? { bus.events }

    package func process(delayingSleep: () -> Bool) {
        if delayingSleep(), !hasAskedForInhibitor {
            hasAskedForInhibitor = true
            bus.send(
                Self.manager.method(
                    "Inhibit", .string("sleep"), .string("Fob"), .string("Locking the vault"),
                    .string("delay"))
            ) {
                [weak self] in self?.inhibitor = $0
            }
        }
        bus.process()
        if !delayingSleep() { (inhibitor, hasAskedForInhibitor) = (nil, false) }
    }

    /// Whether it answers, and so will tell of a locked screen and of sleep.
    package static var isRunning: Bool {
        DBusConnection.system()?.call(manager.method("ListSessions")) != nil
    }

    /// Asks, and waits for the answer. For a screen that locked before the agent started.
    package static func isAnyScreenLocked() -> Bool {
        guard let bus = DBusConnection.system(), let sessions = bus.call(manager.method("ListSessions")),
            sessions.enter("a", "(susso)")
        else {
            return false
        }
        while sessions.enter("r", "susso") {
            let (_, owner, _, _, path) = (
                sessions.readString(), sessions.readUInt32(), sessions.readString(), sessions.readString(),
                sessions.readString("o")
            )
            if owner == getuid(), let path, let hint = bus.call(session(path).property("LockedHint")),
                hint.enter("v", "b"), hint.readBool() == true
            {
                return true
            }
            guard sessions.leave() else { break }
        }
        return false
    }

    private func heard(_ signal: DBusMessage, isLocked: Bool) {
        bus.send(Self.session(signal.path ?? "").property("User")) { [report] reply in
            let owner = reply.enter("v", "(uo)") && reply.enter("r", "uo") ? reply.readUInt32() : nil
            // If logind will not say whose it is, locked is the safe guess.
            if owner == getuid() || owner == nil && isLocked {
                report(isLocked ? .screenLocked : .screenUnlocked)
            }
        }
    }

    /// Desktops that lock by themselves say so in this property.
    private static func lockedHint(in changes: DBusMessage) -> Bool? {
        guard changes.readString() == session().name, changes.enter("a", "{sv}") else { return nil }
        while changes.enter("e", "sv") {
            if changes.readString() == "LockedHint" {
                return changes.enter("v", "b") ? changes.readBool() : nil
            }
            guard changes.leave(skipping: "v") else { break }
        }
        return nil
    }
}
