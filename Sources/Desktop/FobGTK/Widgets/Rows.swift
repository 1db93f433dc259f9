internal import CFobAdwaita

/// A scrolling page of groups.
package final class Form: ScrollView {
    package init(width: Int = 640, @WidgetBuilder _ groups: () -> [Widget]) {
        super.init(Clamp(width: width, VBox(spacing: 24, groups).padded(12, 18)).growingWithText())
    }
}

/// A boxed list of rows, under a heading.
package final class Group: VBox {
    package init(_ title: String = "", _ text: String = "", @WidgetBuilder rows: () -> [Widget]) {
        super.init(spacing: 6) {
            if !title.isEmpty { Label(title).wrapping().styled("heading") }
            if !text.isEmpty { Label(text).wrapping().styled("dim-label") }
            List(title, rows: rows).styled("boxed-list")
        }
    }
}

package final class List: Widget {
    package init(_ name: String, @WidgetBuilder rows: () -> [Widget] = { [] }) {
        super.init(gtk_list_box_get_type(), ["selection-mode": GTK_SELECTION_NONE.number])
        if !name.isEmpty { setAccessibleName(name) }
        rows().forEach(append)
        on("row-activated") { emission in
            _ = Callback<Void, Void>.call(
                g_object_get_data(
                    emission.pointer(at: 1)?.assumingMemoryBound(to: GObject.self), Row.actionKey),
                ())
        }
    }

    func append(_ row: Widget) { gtk_list_box_append(opaque, row.pointer()) }
}

package class Row: Widget {
    fileprivate static let actionKey = "fob-action"

    package convenience init(child: Widget) {
        self.init(gtk_list_box_row_get_type(), ["child": child, "activatable": false])
    }

    /// Makes a row with a title and a subtitle, followed by controls.
    package convenience init(
        _ title: String, _ text: String = "", icon: String? = nil,
        @WidgetBuilder controls: () -> [Widget] = { [] }
    ) {
        self.init(
            child: HBox(spacing: 8) {
                if let icon { Icon(icon).padded(start: 0, end: 4, 0) }
                VBox(spacing: 2) {
                    Label(title).wrapping()
                    if !text.isEmpty { Label(text).wrapping().styled("dim-label", "caption") }
                }.fillingWidth().aligned(.fill, .center)
                for control in controls() { control.aligned(.fill, .center) }
            }.minimumSize(height: 38).padded(12, 8))
        accessibleName([title, text].filter { !$0.isEmpty }.joined(separator: ", "))
    }

    /// Sets what a click or Enter does.
    package func onActivate(_ run: @escaping () -> Void) -> Self {
        set("activatable", true)
        g_object_set_data_full(pointer(), Self.actionKey, Callback<Void, Void>.retain(run)) {
            releaseCallback($0)
        }
        // GTK leaves Enter to the window, and a search field that captures typing would intercept it.
        return shortcuts([MenuAction("Activate", shortcut: "Return|KP_Enter", run: run)], .within)
    }

    package static func toggle(_ title: String, _ text: String = "", isOn: Editable<Bool>) -> Row {
        let toggle = Widget(gtk_switch_get_type()).accessibleName(title).editing("active", isOn)
        return Row(title, text) { toggle }.onActivate { isOn.set(!isOn.get()) }.unfocusable()
    }

    package static func button(
        _ title: String, _ text: String = "", _ buttonTitle: String,
        _ work: @escaping @MainActor () async -> Void
    ) -> Row {
        Row(title, text) { Button(buttonTitle, work).singleLine().accessibleName("\(title): \(buttonTitle)") }
            .unfocusable()
    }

    package static func choice<Value: Equatable>(
        _ title: String, _ options: [(value: Value, title: String)], _ value: Editable<Value>
    ) -> Row {
        let titles = Object(taking: gpointer(gtk_string_list_new(nil)))
        for option in options { gtk_string_list_append(titles.opaque, option.title.escapedForDisplay) }
        let index = Editable(
            get: { options.firstIndex { $0.value == value.get() } ?? 0 },
            set: { if options.indices.contains($0) { value.set(options[$0].value) } })
        return Row(adw_combo_row_get_type(), ["title": title.escapedForMarkupDisplay, "model": titles])
            .accessibleName(
                "\(title): \(options.first { $0.value == value.get() }?.title ?? "")"
            ).editing("selected", index)
    }
}

/// A row with a text field. It replaces `AdwEntryRow`, which does not tell a screen reader that it holds a password.
package final class EntryRow: Row {
    private let entry: Widget

    package init(
        _ title: String, _ text: Editable<String>, isSecret: Bool = false, showsTitle: Bool = true,
        onEnter: @escaping () -> Void
    ) {
        let entry = Widget(
            isSecret ? gtk_password_entry_get_type() : gtk_entry_get_type(), ["width-chars": 4])
        self.entry = entry.accessibleName(title).editing("text", text)
        let content = VBox {
            if showsTitle { Label(title, isDecoration: true).wrapping().styled("caption", "dim-label") }
            entry
        }
        super.init(gtk_list_box_row_get_type(), ["child": content.padded(12, 6)])
        if isSecret {
            entry.set("show-peek-icon", true)
            // A window retains the focused `GtkText`, and in GTK 4.8 that widget then calls its freed entry.
            entry.on("unrealize") { _ in
                for text in entry.descendants(ofType: gtk_text_get_type()) {
                    fob_disconnect_handlers(text.raw, entry.raw)
                }
            }
        }
        for revealIcon in entry.descendants(ofType: gtk_image_get_type()).suffix(1) {
            revealIcon.setAccessibleName("Show \(title)")
        }
        entry.on("activate") { _ in onEnter() }
        _ = styled("field").accessibleName(title).unfocusable().onActivate { entry.focus() }
    }

    @discardableResult package override func focus() -> Bool { entry.focus() }

    /// Hides a password that the user has revealed.
    package func concealed(if isOn: @escaping @autoclosure () -> Bool) -> Self {
        bind {
            if isOn() { $0.entry.descendants(ofType: gtk_text_get_type()).first?.set("visibility", false) }
        }
    }
}

/// A text field with several lines.
package final class TextArea: Widget {
    package init(_ name: String, _ text: Editable<String>) {
        let buffer = Object(taking: gtk_text_buffer_new(nil)).binding("text", to: text.get)
        buffer.on("changed") { _ in if !Binding.isRunning { text.set(buffer.get("text")) } }
        super.init(
            gtk_text_view_get_type(),
            ["buffer": buffer, "wrap-mode": GTK_WRAP_WORD_CHAR.number, "accepts-tab": false])
        setAccessibleName(name)
    }
}
