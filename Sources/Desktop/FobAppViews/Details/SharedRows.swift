import FobGTK
import Observation

/// A row that leads to another screen, or starts an action.
@MainActor func linkRow(
    _ title: String, _ text: String = "", icon: String = "go-next-symbolic",
    _ work: @escaping @MainActor () async -> Void
) -> Row {
    Row(title, text) { Icon(icon) }.onActivate { Task { await work() } }
}

/// A row whose texts can change, with an icon before them and controls after.
@MainActor func statusRow(
    _ title: @escaping @autoclosure () -> String, _ text: @escaping @autoclosure () -> String = "",
    icon: Widget? = nil, isAlert: Bool = false, @WidgetBuilder controls: () -> [Widget] = { [] }
) -> Row {
    Row(
        child: HBox(spacing: 10) {
            if let icon { icon }
            VBox(spacing: 2) {
                Label(title(), isAlert: isAlert).wrapping()
                Label(text()).wrapping().styled("dim-label", "caption").visible(if: !text().isEmpty)
            }.fillingWidth().aligned(.fill, .center)
            for control in controls() { control.aligned(.fill, .center) }
        }.minimumSize(height: 38).padded(12, 8)
    ).accessibleName([title(), text()].filter { !$0.isEmpty }.joined(separator: ", "))
}

/// A check mark, or a warning sign.
@MainActor func statusIcon(isFine: @escaping @autoclosure () -> Bool) -> Widget {
    HBox {
        Icon("object-select-symbolic").styled("success").visible(if: isFine())
        Icon("dialog-warning-symbolic").styled("warning").visible(if: !isFine())
    }
}

/// Whether some rows are folded away.
@MainActor @Observable final class Disclosure {
    var isOpen = false

    /// The row that shows and hides them.
    func row(_ title: String, _ text: @escaping @autoclosure () -> String = "") -> Row {
        let button = ToggleButton(
            icon: self.isOpen ? "pan-up-symbolic" : "pan-down-symbolic", title, isOn: Editable(self, \.isOpen)
        )
        return statusRow(title, text()) { button.styled("flat") }.onActivate { self.isOpen.toggle() }
            .unfocusable()
    }
}
