import FobDBus
import FobLinux
import FobText

/// A keyboard from `org.freedesktop.portal.RemoteDesktop`, the only way to type on GNOME and Plasma under Wayland.
final class RemoteKeyboard {
    private let portal: Portal
    private let session: DBusValue
    private var startTime = 0.0

    private static let interface = Portal.interface("RemoteDesktop")
    private static let keyboard: UInt32 = 1
    private static let persistUntilRevoked: UInt32 = 2

    /// Fails if the desktop has no such portal.
    init?() {
        guard let portal = Portal() else { return nil }
        portal.registerAsFob()
        let response = portal.request(
            Self.interface.method("CreateSession"), options: ["session_handle_token": Portal.newToken()])
        guard let handle = response?.results["session_handle"]?.string else { return nil }
        self.portal = portal
        session = .objectPath(handle)
    }

    /// GNOME shows that the computer is under remote control until the session is closed.
    deinit { portal.bus.call(Portal.interface("Session", at: session.string ?? "").method("Close")) }

    /// Asks the user, unless `token` shows that they agreed before. Returns the token for the next time, if any.
    func start(token: String?) throws -> String? {
        var options: [String: DBusValue] = [
            "types": .uint32(Self.keyboard), "persist_mode": .uint32(Self.persistUntilRevoked),
        ]
        options["restore_token"] = token.map(DBusValue.string)
        let isSelected =
            portal.request(Self.interface.method("SelectDevices", session), options: options)?.status
            == .success
        let response =
            isSelected
            ? portal.request(Self.interface.method("Start", session, .string("")), options: [:]) : nil
        let isKeyboardGranted = (response?.results["devices"]?.uint32 ?? 0) & Self.keyboard != 0
        guard let response, response.status == .success, isKeyboardGranted else {
            throw Failure(
                "Typing was not allowed, so no code was used. Try again, and allow remote interaction in the desktop's dialog."
            )
        }
        startTime = WallClock.uptime
        return response.results["restore_token"]?.string
    }

    /// Returns false if the desktop refuses a key. Codes are ASCII, where a character's number is its keysym.
    func type(_ text: String) -> Bool {
        // This allows time for the focus to return from a dialog, and for the user to release a shortcut's keys.
        WallClock.sleep(seconds: max(0, startTime + 0.5 - WallClock.uptime))
        let isTyped = text.utf8.allSatisfy { send($0, isPressed: true) && send($0, isPressed: false) }
        // The portal answers before the compositor has the key, and closing the session would drop it.
        WallClock.sleep(seconds: 0.2)
        return isTyped
    }

    private func send(_ character: UInt8, isPressed: Bool) -> Bool {
        let call = Self.interface.method(
            "NotifyKeyboardKeysym", session, .dictionary([:]), .int32(Int32(character)),
            .uint32(isPressed ? 1 : 0))
        return portal.bus.call(call, timeout: 10) != nil
    }
}
