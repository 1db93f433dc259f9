import FobAppModels
import FobGTK

@MainActor func backupsPage(_ context: PageContext) -> Widget {
    let model = BackupsModel(controller: context.controller)
    return VBox {
        context.header()
        Form {
            Group(
                "Copies", "A copy opens with today's passphrase or recovery code. Keep one on another disk."
            ) {
                Row.button("An Encrypted Copy", "", "Save…", model.saveBackup)
                Row.button("A Saved Copy", "", "Restore…", model.restoreFile)
            }
            Switcher(model.items) { items in
                Group("Automatic Backups", "Fob makes one after every change, on this disk.") {
                    for item in items {
                        Row.button(item.title, item.detail, "Restore…") { await model.restore(item) }
                            .enabled(if: item.isIntact)
                    }
                }
            }
        }
        Switcher(context.controller.contents.version) { _ in VBox {}.task(model.load) }
    }.onShow { $0.focusWithin() }
}
