import FobBus
import FobSupport

/// `org.freedesktop.portal.Screenshot`, the one way to see a Wayland screen on GNOME and KDE.
package enum ScreenshotPortal {
    /// The file that the portal wrote, or `nil` if there is no portal that can. Throws if the user says no.
    static func take() throws -> Path? {
        guard let portal = Portal() else { return nil }
        func request(isInteractive: Bool) -> Portal.Response? {
            portal.request(
                Portal.interface("Screenshot").method("Screenshot", .text("")),
                options: ["interactive": .flag(isInteractive)])
        }
        let wasUnanswered = ScreenshotPermission(on: portal.bus).isAllowed == nil
        let start = Clock.uptime
        var response = request(isInteractive: false)
        let permission = ScreenshotPermission(on: portal.bus)
        if response?.status == .ended, permission.isAllowed == false {
            // GNOME asks only on behalf of the application in front. For any other, such as a keyboard shortcut, it
            // stores a refusal sooner than a person could give one. Its own screenshot tool needs no permission.
            guard wasUnanswered, Clock.uptime - start < 0.5 else { throw refusal }
            permission.forget()
            response = request(isInteractive: true)
            guard response?.status == .success else { throw cancellation }
        }
        guard response?.status != .cancelled else { throw cancellation }
        return response?.status == .success
            ? response?.results["uri"]?.text.flatMap(Path.init(fileURI:)) : nil
    }

    /// Whether a screenshot will be taken without a question. `nil` if the desktop will ask.
    package static var isAllowed: Bool? {
        // Version 2 brought the permission.
        guard let portal = Portal(), portal.version(of: "Screenshot") ?? 0 >= 2 else { return true }
        return ScreenshotPermission(on: portal.bus).isAllowed
    }

    package static func forgetPermission() { Bus.session().map(ScreenshotPermission.init)?.forget() }

    private static let cancellation = Failure(
        "The screenshot was cancelled or not allowed. Try again and allow it, or give Fob a screenshot.")
    private static let refusal = Failure(
        "The screenshot was not allowed, and the desktop remembers that. To allow it after all, scan the screen again and agree to be asked once more."
    )
}
