internal import CFobAdwaita

/// A row of buttons with a title and a subtitle each, which scrolls sideways. The arrow keys go round it.
package final class ButtonStrip<Item: Equatable>: Widget {
    /// - Parameter onChoose: Gets `nil` for a click between the buttons, or for Enter before there are any.
    package init(
        _ items: @escaping @autoclosure () -> [Item],
        text: @escaping (Item) -> (title: String, subtitle: String),
        onChoose: @escaping (Item?) -> Void
    ) {
        super.init(adw_bin_get_type(), ["focusable": true])
        let row = Switcher(items()) { items in
            HBox(spacing: 6) {
                for item in items { Self.makeButton(text(item)) { onChoose(item) } }
            }
        }
        set("child", ScrollView(sideways: true, row))
        // Otherwise every label would shrink to nothing before the row scrolled.
        for viewport in descendants(ofType: gtk_viewport_get_type()) {
            viewport.set("hscroll-policy", GTK_SCROLL_NATURAL.number)
        }
        addController(gtk_gesture_click_get_type()).on("released") { _ in onChoose(nil) }
        for (keys, step) in [("Right|Down", 1), ("Left|Up", -1)] {
            onShortcut(keys, .beforeChildren) { [self] in moveFocus(by: step) }
        }
    }

    @discardableResult package override func focus() -> Bool { moveFocus(by: 0) }

    private func moveFocus(by step: Int) -> Bool {
        let buttons = descendants(ofType: gtk_button_get_type())
        guard !buttons.isEmpty else { return super.focus() }
        let index = buttons.firstIndex(where: \.containsFocus).map { $0 + step + buttons.count } ?? 0
        if let window { gtk_window_set_focus_visible(window.pointer(), 1) }
        return buttons[index % buttons.count].focus()
    }

    private static func makeButton(_ text: (title: String, subtitle: String), run: @escaping () -> Void)
        -> Widget
    {
        let labels = VBox {
            for label in [Label(text.title), Label(text.subtitle).styled("caption")] {
                label.ellipsized().with { $0.set("max-width-chars", 26) }
            }
        }
        let button = Widget(gtk_button_get_type(), ["child": labels.aligned(.start, .center).padded(4, 0)])
        button.on("clicked") { _ in run() }
        return button.accessibleName(text.title).fillingWidth()
    }
}
