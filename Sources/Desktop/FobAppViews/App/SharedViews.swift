import FobGTK

/// The text that replaces a secret while the window does not have the focus.
let hiddenSecretText = "Hidden while the window is not focused"

@MainActor func titleLabel(_ title: String) -> Widget { Label(title).ellipsized().styled("title") }

/// A message with a button, above a page's content.
@MainActor func infoBar(_ text: String, isWarning: Bool = false, button: () -> Widget) -> Widget {
    HBox(spacing: 6) {
        if isWarning { Icon("dialog-warning-symbolic").padded(start: 0, end: 4, 0) }
        Label(text).wrapping().fillingWidth()
        button()
    }.styled("tip").styled("caution", if: isWarning).marginTop(12)
}

/// An empty widget that runs `work` when it is shown, and again whenever `key` changes.
@MainActor func reloader<Key: Equatable>(
    whenChanged key: @escaping @autoclosure () -> Key, _ work: @escaping @MainActor () async -> Void
) -> Widget {
    Switcher(key()) { _ in VBox {}.task(work) }
}

/// A widget that exists only while `isShown` is true, so that it costs nothing before it is needed.
@MainActor func lazily(if isShown: @escaping @autoclosure () -> Bool, _ make: @escaping () -> Widget)
    -> Widget
{
    Switcher(isShown()) { $0 ? make() : nil }
}
