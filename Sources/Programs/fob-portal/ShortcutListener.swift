import FobDBus
import FobLinux
import FobText
import Glibc

/// Holds a session of `org.freedesktop.portal.GlobalShortcuts`, and opens the picker when the shortcut is pressed.
///
/// It has a name on the bus, so that others can ask for its keys. It exits when another process takes that name.
final class ShortcutListener {
    private let portal: Portal
    private var session: String?
    /// The desktop's description of the keys. It is `nil` until the shortcut is bound.
    private var keys: String?
    private var hasPortalRestarted = false
    private var isReplaced = false

    private static let shortcuts = Portal.interface("GlobalShortcuts")
    private static let listener = DBusConnection.Interface(
        service: "\(Release.applicationID).Shortcut", path: "/app/fob/Fob/Shortcut",
        name: "\(Release.applicationID).Shortcut")
    private static let shortcutID = "pick"

    /// The keys of the listener that is running, or `nil` if none has bound the shortcut.
    static func runningKeys(on bus: DBusConnection) -> String? {
        bus.call(listener.method("GetKeys"))?.readString()
    }

    static func stopRunning() { _ = DBusConnection.session()?.takeName(listener.service) }

    /// Takes the place of any other listener. Fails if there is no session bus.
    init?() {
        guard let portal = Portal(), portal.bus.takeName(Self.listener.service) else { return nil }
        self.portal = portal
        let bus = portal.bus
        bus.serve(Self.listener.name, at: Self.listener.path) { [weak self] method, _ in
            method == "GetKeys" ? self?.keys.map { [.string($0)] } : nil
        }
        bus.watch("NameOwnerChanged", of: "org.freedesktop.DBus", from: "org.freedesktop.DBus") {
            [weak self] in
            self?.handleOwnerChange($0.readValues().map { $0.string ?? "" })
        }
        bus.watch("Activated", of: Self.shortcuts.name, from: Self.shortcuts.service) { [weak self] signal in
            let values = signal.readValues()
            guard let self, values.first?.string == session else { return }
            openPicker(activationToken: values.last?.dictionary["activation_token"]?.string)
        }
        bus.watch("ShortcutsChanged", of: Self.shortcuts.name, from: Self.shortcuts.service) {
            [weak self] signal in
            let values = signal.readValues()
            guard let self, values.first?.string == session else { return }
            keys = Self.keys(among: values.last) ?? keys
        }
    }

    /// Returns false if the desktop has no such portal, or the user declines.
    func bind() -> Bool {
        portal.registerAsFob()
        keys = nil
        session =
            portal.request(
                Self.shortcuts.method("CreateSession"), options: ["session_handle_token": Portal.newToken()])?
            .results["session_handle"]?.string
        // That call may itself have started the portal.
        hasPortalRestarted = false
        guard let session = session.map(DBusValue.objectPath) else { return false }
        func listedKeys() -> String? {
            Self.keys(
                among: portal.request(Self.shortcuts.method("ListShortcuts", session), options: [:])?.results[
                    "shortcuts"])
        }
        // Plasma restores a shortcut with the session, and 6.3 opens its settings at each request to bind one.
        let isPlasma = Environment.current["XDG_CURRENT_DESKTOP"]?.hasSuffix("KDE") ?? false
        if isPlasma, let restoredKeys = listedKeys() {
            keys = restoredKeys
            return true
        }
        let shortcut = DBusValue.structure([
            .string(Self.shortcutID),
            .dictionary(["description": .string("Pick a code"), "preferred_trigger": .string("CTRL+ALT+o")]),
        ])
        let response = portal.request(
            Self.shortcuts.method("BindShortcuts", session, .array(of: "(sa{sv})", [shortcut]), .string("")),
            options: [:])
        keys = Self.keys(among: response?.results["shortcuts"]) ?? keys ?? listedKeys()
        return keys != nil
    }

    /// Returns when the user logs out, or the shortcut is turned off.
    func listen() {
        while true {
            portal.bus.process()
            guard !isReplaced, let events = portal.bus.events else { return }
            if hasPortalRestarted {
                guard bind() else { return }
            } else {
                _ = [events].wait(seconds: nil)
            }
        }
    }

    /// - Parameter change: A name, its old owner and its new owner.
    private func handleOwnerChange(_ change: [String]) {
        guard change.count == 3 else { return }
        if change[0] == Self.listener.service, change[1] == portal.bus.uniqueName { isReplaced = true }
        guard change[0] == Self.shortcuts.service else { return }
        // The session ends with the portal. Starting the portal again is left to others, because it also ends at logout.
        if !change[1].isEmpty {
            session = nil
            keys = nil
        }
        hasPortalRestarted = session == nil && !change[2].isEmpty
    }

    /// The token lets the picker take the focus.
    private func openPicker(activationToken: String?) {
        for name in ["XDG_ACTIVATION_TOKEN", "DESKTOP_STARTUP_ID"] {
            _ = activationToken.map { setenv(name, $0, 1) } ?? unsetenv(name)
        }
        // A script that turned the shortcut on must not leave a way past the lock.
        unsetenv("FOB_PASSPHRASE_FILE")
        try? Subprocess(.command, "pick").detach(input: "")
    }

    private static func keys(among shortcuts: DBusValue?) -> String? {
        shortcuts?.elements.first { $0.elements.first?.string == shortcutID }
            .map { $0.elements.last?.dictionary["trigger_description"]?.string ?? "" }
    }
}
