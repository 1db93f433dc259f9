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
            VBox(spacing: 6) {
                Label("Automatic Backups").wrapping().styled("heading")
                Label("Fob saves a backup on this disk after every change.").wrapping().styled("dim-label")
                Switcher(model.days) { days in
                    VBox(spacing: 18) { for day in days { dayGroup(day, in: model) } }.marginTop(6)
                }
            }
        }
        reloader(whenChanged: context.controller.contents.version, model.load)
    }.onShow { $0.focusWithin() }
}

@MainActor private func dayGroup(_ day: BackupsModel.Day, in model: BackupsModel) -> Widget {
    VBox(spacing: 6) {
        Label(day.title).styled("caption-heading")
        List(day.title) {
            for item in day.items {
                Row.button(item.title, item.detail, "Restore…") { await model.restore(item) }
                    .enabled(if: item.isIntact)
            }
        }.styled("boxed-list")
    }
}
