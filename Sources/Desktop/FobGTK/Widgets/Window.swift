internal import CFobAdwaita

package class Window: Widget {
    package convenience init(
        of application: Application, title: String, icon: String, width: Int, height: Int, isMaximized: Bool
    ) {
        self.init(
            adw_application_window_get_type(),
            [
                "application": application, "title": title, "icon-name": icon, "default-width": width,
                "default-height": height,
                "maximized": isMaximized, "width-request": 360, "height-request": 294,
            ])
    }

    /// Makes a modal window, which Escape closes.
    package convenience init(over parent: Window, title: String, width: Int, height: Int) {
        self.init(
            adw_window_get_type(),
            [
                "transient-for": parent, "modal": true, "destroy-with-parent": true, "title": title,
                "default-width": min(width, parent.geometry.width),
                "default-height": min(height, parent.geometry.height),
            ])
        shortcuts([MenuAction("Close", shortcut: "Escape", run: close)])
    }

    /// The window's size when it is not maximized, and whether it is maximized now.
    package var geometry: (width: Int, height: Int, isMaximized: Bool) {
        (get("default-width"), get("default-height"), get("maximized"))
    }

    package func withContent(_ content: Widget) -> Self { with { $0.set("content", content) } }

    package func attach(to application: Application) { set("application", application) }

    package func present() { gtk_window_present(pointer()) }

    /// Takes the window off the screen until it is presented again.
    package func hide() {
        isVisible = false
        // GTK withdraws a hidden window from the accessibility bus, and crashes if a screen reader then asks for it
        // by index (seen in 4.18). Any change of `focusable` registers the window again.
        let isFocusable = gtk_widget_get_focusable(pointer()) != 0
        set("focusable", !isFocusable)
        set("focusable", isFocusable)
    }

    package func close() { if isAlive { gtk_window_close(pointer()) } }

    package func onClose(_ run: @escaping () -> Void) { on("close-request") { _ in run() } }

    package func onFocusChange(_ run: @escaping (Bool) -> Void) {
        on("notify::is-active") { [self] _ in run(get("is-active")) }
    }

    package func showAbout(name: String, icon: String, version: String, summary: String) {
        Window(
            adw_about_window_get_type(),
            [
                "transient-for": self, "application-name": name, "application-icon": icon, "version": version,
                "developer-name": summary, "license-type": GTK_LICENSE_MIT_X11.number,
                "destroy-with-parent": true,
            ]
        ).present()
    }
}
