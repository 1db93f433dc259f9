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

    /// A window above another, which Escape closes.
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

    /// The size that it has when it is not maximized.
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

/// A question in a small window.
package final class Dialog: Window {
    package enum Emphasis: Int {
        case plain, suggested, destructive
    }

    /// - Parameter answer: Given the place of the chosen button. Escape is the first, and Enter the suggested one.
    package init(
        over parent: Window?, _ title: String, _ text: String, extra: Widget? = nil,
        buttons: [(title: String, emphasis: Emphasis)],
        answer: @escaping (Int) -> Void
    ) {
        super.init(
            adw_message_dialog_get_type(),
            [
                "heading": title.escapedForDisplay, "title": title.escapedForDisplay,
                "body": text.escapedForDisplay, "close-response": "0",

            ])
        parent.map { set("transient-for", $0) }
        extra.map { set("extra-child", $0) }
        for (index, button) in buttons.enumerated() {
            adw_message_dialog_add_response(pointer(), "\(index)", button.title)
            adw_message_dialog_set_response_appearance(
                pointer(), "\(index)", AdwResponseAppearance(UInt32(button.emphasis.rawValue)))
            if button.emphasis == .suggested { makeDefault(index) }
        }
        for button in descendants(ofType: gtk_button_get_type())
        where !(button.get("label") as String).isEmpty {
            button.setAccessibleName(button.get("label"))
        }
        on("response") { answer(Int($0[1] as String) ?? 0) }
    }

    package func makeDefault(_ index: Int) { set("default-response", "\(index)") }

    /// Puts the focus on a button. The dialog has two sets of them, of which one is in view.
    package func focus(onButton title: String) {
        descendants(ofType: gtk_button_get_type()).first { $0.isMapped && $0.get("label") == title }?.focus()
    }

    package func enable(_ index: Int, _ isOn: Bool) {
        adw_message_dialog_set_response_enabled(pointer(), "\(index)", isOn.flag)
    }
}
