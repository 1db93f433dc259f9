import FobGTK

@MainActor func showShortcuts(over parent: Window) {
    let groups: KeyValuePairs<String, KeyValuePairs<String, String>> = [
        "The List": [
            "Search: just type, or": Keys.search, "Copy the code": "Return",
            "Copy the next code": Keys.copyNext, "Hide or show codes": Keys.hide,
            "Menu of an account": Keys.menu, "Edit": Keys.edit, "Favourite": Keys.favourite,
            "Move up": Keys.moveUp,
            "Move down": Keys.moveDown, "Remove": Keys.remove, "Undo": Keys.undo,
        ],
        "Adding": [
            "Scan with camera": Keys.camera, "Scan the screen": Keys.screen, "Paste": Keys.paste,
            "Enter by hand": Keys.byHand,
            "Import": Keys.importing, "Add or save": Keys.save,
        ],
        "General": [
            "Go to a page": "<Alt>1...\(Page.all.count)", "Show the sidebar": Keys.sidebar, "Back": Keys.back,
            "Export": Keys.export,
            "Preferences": Keys.preferences, "Lock": Keys.lock, "Keyboard shortcuts": Keys.shortcuts,
            "Quit": Keys.quit,
        ],
    ]
    Window(over: parent, title: "Keyboard Shortcuts", width: 440, height: 600).holding(
        Column {
            HeaderBar(titleLabel("Keyboard Shortcuts"))
            Form {
                for (title, shortcuts) in groups {
                    Group(title) {
                        for (action, keys) in shortcuts {
                            Row(action) { KeyCaps(keys) }.named("\(action): \(keys.keysInWords)")
                        }
                    }
                }
            }
        }
    ).present()
}
