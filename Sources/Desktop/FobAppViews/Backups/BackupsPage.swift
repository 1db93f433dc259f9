import FobAppModels
import FobGTK

@MainActor func backupsPage(_ frame: PageContext) -> Widget {
    let screen = BackupsModel(shell: frame.controller)
    return VBox {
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
        Switcher(frame.controller.contents.version) { _ in VBox {}.task(screen.load) }
    }.onShow { $0.focusWithin() }
}
