internal import CFobAdwaita

package final class Button: Widget {
    package init(_ title: @escaping @autoclosure () -> String, run: @escaping () -> Void) {
        super.init(gtk_button_get_type(), ["child": Label(title()).wrapping().textCentered()])
        setStyle("text-button", true)
        accessibleName(title()).on("clicked") { _ in run() }
    }

    package init(icon: String, _ name: String, run: @escaping () -> Void) {
        super.init(gtk_button_get_type(), ["icon-name": icon, "valign": Alignment.center.rawValue])
        tooltip(name).accessibleName(name).on("clicked") { _ in run() }
    }

    package convenience init(_ title: String, _ work: @escaping @MainActor () async -> Void) {
        self.init(title, run: { Task { await work() } })
    }

    package convenience init(icon: String, _ name: String, _ work: @escaping @MainActor () async -> Void) {
        self.init(icon: icon, name, run: { Task { await work() } })
    }

    package func singleLine() -> Self {
        with { for label in $0.descendants(ofType: gtk_label_get_type()) { label.set("wrap", false) } }
    }
}

package final class ToggleButton: Widget {
    package init(icon: @escaping @autoclosure () -> String, _ name: String, isOn: Editable<Bool>) {
        super.init(gtk_toggle_button_get_type())
        tooltip(name).accessibleName(name).binding("icon-name", to: icon).editing("active", isOn)
    }

    package init(_ name: String, child: Widget, isOn: Editable<Bool>) {
        super.init(gtk_toggle_button_get_type(), ["child": child, "focus-on-click": false])
        accessibleName(name).editing("active", isOn)
    }
}
