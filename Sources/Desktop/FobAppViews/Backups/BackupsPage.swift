import FobAppModels
import FobGTK

@MainActor func backupsPage(_ context: PageContext) -> Widget {
    let model = BackupsModel(controller: context.controller)
    return VBox {
        context.header()
        Form {
            Group(
                "Backup Files",
                "A backup opens with the passphrase or recovery code that you had when you saved it. Keep one on another disk."
            ) {
                Row.button("Save a Backup", "", "Save…", model.saveBackup)
                Row.button("Restore a Backup", "", "Restore…", model.restoreFile)
            }
            Switcher(model.items) { items in
                Group("Automatic Backups", "Fob saves a backup on this disk after every change.") {
                    for item in items {
                        Row.button(item.title, item.detail, "Restore…") { await model.restore(item) }
                            .enabled(if: item.isIntact)
                    }
                }
            }
        }
        reloader(whenChanged: context.controller.contents.version, model.load)
    }.onShow { $0.focusWithin() }
}
