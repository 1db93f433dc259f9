import FobLinux
import Glibc

/// Reports, from systemd-logind, that one of the user's screens has locked or unlocked, or that the computer will sleep.
///
/// Every call is asynchronous, so that a stuck bus cannot keep the agent from serving.
package final class Logind {
    package enum Event {
        case screenLocked, screenUnlocked, sleeping, awake

        /// Whether the vault must lock now.
        package var isLocking: Bool { self == .screenLocked || self == .sleeping }
    }

    private let bus: DBusConnection
    private let report: (Event) -> Void
    /// While this is open, a suspend waits, so that the key is gone before memory is left unattended.
    private var inhibitor: DBusMessage?
    private var hasAskedForInhibitor = false
    /// Once the sleep has been reported there is nothing left to wait for, even if the vault stays unlocked.
    private var isAboutToSleep = false

    private static let service = "org.freedesktop.login1"
    private static let manager = DBusConnection.Interface(
        service: service, path: "/org/freedesktop/login1", name: "\(service).Manager")

    private static func session(_ path: String = "") -> DBusConnection.Interface {
        DBusConnection.Interface(service: service, path: path, name: "\(service).Session")
    }

    /// Returns `nil` if there is no system bus.
    package init?(report: @escaping (Event) -> Void) {
        guard let bus = DBusConnection.system() else { return nil }
        self.bus = bus
        self.report = report
        bus.watch("PrepareForSleep", of: Self.manager.name, from: Self.service) { [weak self] in
            let isAboutToSleep = $0.readBool() ?? false
            self?.isAboutToSleep = isAboutToSleep
            report(isAboutToSleep ? .sleeping : .awake)
        }
        for (member, isLocked) in [("Lock", true), ("Unlock", false)] {
            bus.watch(member, of: Self.session().name, from: Self.service) { [weak self] in
                self?.reportIfOwnSession($0, isLocked: isLocked)
            }
        }
        bus.watch("PropertiesChanged", of: "org.freedesktop.DBus.Properties", from: Self.service) {
            [weak self] in
            if let isLocked = Self.lockedHint(in: $0) { self?.reportIfOwnSession($0, isLocked: isLocked) }
        }
    }

    /// Becomes readable when ``process(delayingSleep:)`` has work.
    package var events: FileDescriptor? { bus.events }

    /// Handles the signals that have arrived. While `delayingSleep` returns true, a suspend waits for this process.
    package func process(delayingSleep: () -> Bool) {
        bus.process()
        guard delayingSleep(), !isAboutToSleep else {
            inhibitor = nil
            hasAskedForInhibitor = false
            return
        }
        guard !hasAskedForInhibitor else { return }
        hasAskedForInhibitor = true
        bus.send(
            Self.manager.method(
                "Inhibit", .string("sleep"), .string("Fob"), .string("Locking the vault"), .string("delay"))
        ) { [weak self] in self?.inhibitor = $0 }
        bus.process()
    }

    /// Whether logind answers, and so can report a locked screen and sleep.
    package static var isRunning: Bool {
        DBusConnection.system()?.call(manager.method("ListSessions")) != nil
    }

    /// Whether one of the user's screens is locked now. This blocks, and is for a screen that locked before the agent started.
    package static func isAnyScreenLocked() -> Bool {
        guard let bus = DBusConnection.system(), let sessions = bus.call(manager.method("ListSessions")),
            sessions.enter("a", "(susso)")
        else {
            return false
        }
        while sessions.enter("r", "susso") {
            // Each record holds the session's ID, the user's ID and name, the seat, and the session's path.
            _ = sessions.readString()
            let owner = sessions.readUInt32()
            _ = sessions.readString()
            _ = sessions.readString()
            let path = sessions.readString("o")
            if owner == getuid(), let path, isSessionLocked(at: path, on: bus) { return true }
            guard sessions.leave() else { break }
        }
        return false
    }

    private static func isSessionLocked(at path: String, on bus: DBusConnection) -> Bool {
        guard let hint = bus.call(session(path).property("LockedHint")), hint.enter("v", "b") else {
            return false
        }
        return hint.readBool() ?? false
    }

    private func reportIfOwnSession(_ signal: DBusMessage, isLocked: Bool) {
        bus.send(Self.session(signal.path ?? "").property("User")) { [report] reply in
            let owner = reply.enter("v", "(uo)") && reply.enter("r", "uo") ? reply.readUInt32() : nil
            let isOwnSession = owner == getuid()
            // If logind does not say whose session locked, the safe guess is that it was this user's.
            let isLockOfUnknownOwner = owner == nil && isLocked
            if isOwnSession || isLockOfUnknownOwner {
                report(isLocked ? .screenLocked : .screenUnlocked)
            }
        }
    }

    /// The new value of `LockedHint`, if it changed. Desktops that lock the screen themselves set only this property.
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
