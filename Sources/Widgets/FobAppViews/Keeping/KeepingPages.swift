import FobAppScreens
import FobGTK
import FobSupport

@MainActor func backupsPage(_ frame: Frame) -> Widget {
    let screen = BackupsScreen(shell: frame.shell)
    return Column {
        frame.header()
        Form {
            Group(
                "Copies", "A copy opens with today's passphrase or recovery code. Keep one on another disk."
            ) {
                Row.button("An Encrypted Copy", "", "Save…", screen.saveCopy)
                Row.button("A Saved Copy", "", "Restore…", screen.restoreFile)
            }
            Switcher(screen.items) { items in
                Group("Automatic Backups", "Fob makes one after every change, on this disk.") {
                    for item in items {
                        Row.button(item.title, item.detail, "Restore…") { await screen.restore(item) }
                            .enabled(if: item.isIntact)
                    }
                }
            }
        }
        Switcher(frame.shell.contents.version) { _ in Column {}.task(screen.load) }
    }.onShow { $0.focusWithin() }
}

@MainActor func trashPage(_ frame: Frame) -> Widget {
    let screen = TrashScreen(shell: frame.shell)
    let list = LongList("Trash", count: screen.accounts.count) { place in
        let account = Derived(screen.accounts.dropFirst(place()).first)
        var label: String { account.value?.label ?? "" }
        return Row(
            child: Line(spacing: 10) {
                accountIcon(account.value?.entry, account.value.flatMap(frame.workspace.icons.bitmap))
                Column {
                    Label(label).shortening()
                    Label("Removed \(TimeText.local(account.value?.trashedAt ?? 0).dropLast(3))").shortening()
                        .styled("caption", "dim-label")
                }.wide().aligned(.fill, .center)
                Button(icon: "edit-undo-symbolic", "Restore") {
                    if let account = account.value { await screen.restore(account) }
                }
                .styled("flat").named("Restore \(label)")
                Button(icon: "edit-delete-symbolic", "Erase") {
                    if let account = account.value { await screen.erase([account]) }
                }
                .styled("flat").named("Erase \(label)")
            }.padded(12, 8)
        ).named(label)
    }
    return Column {
        frame.header {
            Button("Empty…") { await screen.erase(screen.accounts) }.oneLine().visible(
                if: !screen.accounts.isEmpty)
        }
        list.navigable().visible(if: !screen.accounts.isEmpty)
        StatusPage(
            icon: "user-trash-symbolic", "The Trash Is Empty",
            "Accounts that you remove stay here until you erase them."
        )
        .visible(if: screen.accounts.isEmpty)
    }.onShow { $0.focusWithin() }
}
