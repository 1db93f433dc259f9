internal import CFobAdwaita

/// A message dialog.
package final class Dialog: Window {
    package enum Emphasis: Int {
        case plain, suggested, destructive
    }

    /// - Parameter answer: Called with the index of the chosen button. Escape chooses the first, and Enter the suggested one.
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
            if button.emphasis == .suggested { set("default-response", "\(index)") }
        }
        for button in descendants(ofType: gtk_button_get_type())
        where !(button.get("label") as String).isEmpty {
            button.setAccessibleName(button.get("label"))
        }
        on("response") { answer(Int($0[1] as String) ?? 0) }
    }

    /// Puts a widget above the heading, for which libadwaita has no property.
    package func prepend(_ widget: Widget) {
        let area = descendants(ofType: gtk_box_get_type()).first {
            gtk_widget_has_css_class($0.pointer(), "message-area") != 0
        }
        if let area { gtk_box_prepend(area.pointer(), widget.pointer()) }
    }
}
