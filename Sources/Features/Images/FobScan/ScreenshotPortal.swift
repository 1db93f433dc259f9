import FobDBus
import FobLinux
import FobText

/// `org.freedesktop.portal.Screenshot`, which is the only way to capture a Wayland screen on GNOME and KDE.
package enum ScreenshotPortal {
    /// The file that the portal wrote, or `nil` if there is no portal that can. Throws if the user says no.
    static func take() throws -> Path? {
        guard let portal = Portal() else { return nil }
        func request(isInteractive: Bool) -> Portal.Response? {
            portal.request(
                Portal.interface("Screenshot").method("Screenshot", .string("")),
                options: ["interactive": .bool(isInteractive)])
        }
        var response = request(isInteractive: false)
        if response?.status == .ended {
            let permission = isAllowed(by: portal)
            let wasDeniedBefore = permission == false
            guard !wasDeniedBefore else { throw rememberedDenial }
            // GNOME asks only on behalf of the application in front, which a keyboard shortcut is not. Its own
            // screenshot tool needs no permission.
            if permission == nil {
                response = request(isInteractive: true)
                guard response?.status == .success else { throw cancellation }
            }
        }
        guard response?.status != .canceled else { throw cancellation }
        return response?.status == .success
            ? response?.results["uri"]?.string.flatMap(Path.init(fileURI:)) : nil
    }

    /// Whether a screenshot will be taken without a prompt. It is `nil` if the desktop will ask, and false if the
    /// desktop remembers a denial.
    package static var isAllowed: Bool? {
        guard let portal = Portal() else { return true }
        return isAllowed(by: portal)
    }

    private static func isAllowed(by portal: Portal) -> Bool? {
        // Before version 2, the portal had no permission.
        portal.version(of: "Screenshot") ?? 0 >= 2 ? ScreenshotPermission(on: portal.bus).isAllowed : true
    }

    package static func forgetPermission() {
        DBusConnection.session().map(ScreenshotPermission.init)?.forget()
    }

    private static let cancellation = Failure(
        "The screenshot was canceled or not allowed.", remedy: ScreenshotRemedy.allowOrGiveScreenshot)
    private static let rememberedDenial = Failure(
        "The screenshot was not allowed, and the desktop remembers that.",
        remedy: ScreenshotRemedy.resetPermission
    )
}
