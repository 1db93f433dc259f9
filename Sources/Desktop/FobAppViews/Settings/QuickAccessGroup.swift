import FobAppModels
import FobGTK
import FobLauncher

/// The group of Preferences for the picker's shortcut and the desktop's search.
@MainActor func quickAccessGroup(_ model: QuickAccessModel) -> Widget {
    let isShortcutOn = Editable(
        get: { model.isShortcutOn }, set: { isOn in Task { await model.setShortcut(isOn) } })
    let isSearchOn = Editable(
        get: { model.isSearchOn }, set: { isOn in Task { await model.setSearch(isOn) } })
    return VBox {
        reloader(whenChanged: model.isWindowFocused, model.loadShortcut)
        Switcher(model.manualShortcut) { manual in
            Group("Quick Access", "Get a code without opening this window.") {
                if let manual {
                    manualShortcutRow(manual, didCopy: model.noteCopied)
                } else {
                    Row.toggle("Keyboard Shortcut", isOn: isShortcutOn) { model.shortcutText }
                }
                if model.offersSearch {
                    Row.toggle("Show in Desktop Search", model.searchText, isOn: isSearchOn)
                }
            }
        }
    }
}

@MainActor private func manualShortcutRow(_ manual: ManualShortcut, didCopy: @escaping () -> Void) -> Row {
    let content = HBox(spacing: 8) {
        VBox(spacing: 4) {
            Label("Keyboard Shortcut").wrapping()
            Label(manual.instruction).wrapping().styled("dim-label", "caption")
            Label(manual.text).wrapping().unhyphenated().leftToRight().styled("monospace", "caption")
        }.fillingWidth()
        Button(icon: "edit-copy-symbolic", "Copy Shortcut Command") {
            WindowClipboard.copy(manual.text)
            didCopy()
        }.styled("flat")
    }
    return Row(child: content.padded(12, 8)).accessibleName(
        "Keyboard Shortcut, \(manual.instruction) \(manual.text)")
}
