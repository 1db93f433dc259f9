internal import CFobAdwaita

/// A field for digits that shows each one in a box of its own.
///
/// The boxes are only a picture. One invisible text entry lies over them, so pasting, deleting, input methods and
/// screen readers work as they do in any other field.
package final class BoxedTextField: Widget {
    private let entry: Widget
    private let boxes: [Widget]

    private static let style = """
        .fob-digit { min-width: 30px; min-height: 46px; padding: 0 4px; border-radius: 8px;
            background: alpha(currentColor, 0.1); }
        .fob-digit.selected { background: alpha(@accent_bg_color, 0.3); }
        .fob-digits:focus-within .fob-digit.current { box-shadow: inset 0 0 0 2px @accent_color; }
        """

    /// - Parameters:
    ///   - text: The digits. Its setter may drop characters, and the field then shows what is left.
    ///   - lengths: The boxes that always show, and the most that there can be.
    package init(
        _ name: String, _ text: Editable<String>, lengths: ClosedRange<Int>, onEnter: @escaping () -> Void
    ) {
        StyleSheet.addOnce(Self.style)
        entry = Widget(
            gtk_entry_get_type(),
            ["opacity": 0.0, "width-chars": 1, "input-purpose": GTK_INPUT_PURPOSE_DIGITS.number])
        let boxes = (0..<lengths.upperBound).map { index in
            Label(String(text.get().dropFirst(index).prefix(1)), isDecoration: true).textCentered()
                .styled("fob-digit", "title-2", "numeric")
                .visible(if: index < max(lengths.lowerBound, text.get().count))
        }
        self.boxes = boxes
        let row = HBox(spacing: 6) { for box in boxes { box } }
        super.init(gtk_overlay_get_type(), ["child": row])
        gtk_overlay_add_overlay(opaque, entry.pointer())
        setStyle("fob-digits", true)
        // Digits run left to right in every language.
        for widget in [row, entry] { gtk_widget_set_direction(widget.pointer(), GTK_TEXT_DIR_LTR) }

        entry.accessibleName(name).binding("text", to: text.get)
        entry.on("activate") { _ in onEnter() }
        entry.onEdit(of: "text") { [self] (typed: String) in
            text.set(typed)
            guard text.get() != typed else { return }
            // The entry must not be changed in the middle of its own edit.
            MainLoop.soon { self.showText(text.get()) }
        }
        for property in ["text", "cursor-position", "selection-bound"] {
            entry.on("notify::\(property)") { [self] _ in highlightCursor(minimumLength: lengths.lowerBound) }
        }
        // A click would put the cursor among the invisible digits, which are not where their boxes are.
        entry.addController(gtk_gesture_click_get_type(), capturing: true).on("pressed") { [self] _ in
            MainLoop.soon(self.moveCursorToEnd)
        }
        highlightCursor(minimumLength: lengths.lowerBound)
    }

    @discardableResult package override func focus() -> Bool { entry.focus() }

    private func showText(_ text: String) {
        entry.update("text", text)
        moveCursorToEnd()
    }

    private func moveCursorToEnd() {
        if entry.isAlive { gtk_editable_set_position(entry.opaque, -1) }
    }

    private func highlightCursor(minimumLength: Int) {
        guard isAlive else { return }
        let cursor: Int = entry.get("cursor-position")
        let selectionBound: Int = entry.get("selection-bound")
        let selection = min(cursor, selectionBound)..<max(cursor, selectionBound)
        let lastVisibleIndex = max(minimumLength, (entry.get("text") as String).count) - 1
        for (index, box) in boxes.enumerated() where box.isAlive {
            box.setStyle("current", index == min(cursor, lastVisibleIndex))
            box.setStyle("selected", selection.contains(index))
        }
    }
}
