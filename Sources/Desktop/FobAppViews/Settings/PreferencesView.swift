import FobAppModels
import FobGTK
import FobLinux
import FobSession

@MainActor func preferencesView(_ model: PreferencesModel) -> Widget {
    func value(_ setting: Setting) -> Editable<String> {
        Editable(get: { model[setting] }, set: { value in Task { await model.set(setting, to: value) } })
    }
    func toggle(_ title: String, _ text: String, _ setting: Setting) -> Row {
        Row.toggle(
            title, text,
            isOn: Editable(
                get: { model[setting] == "on" },
                set: { isOn in Task { await model.set(setting, to: isOn ? "on" : "off") } }))
    }
    func number(_ title: String, _ setting: Setting, _ numbers: UInt64...) -> Row {
        Row.choice(title, model.options(for: setting, among: numbers), value(setting))
    }
    return Form {
        Group("Codes") {
            toggle("Hide Codes", "Show dots until you ask. Copying still works", .hideCodes)
            Row.choice("Order", [("manual", "As Arranged"), ("name", "By Name")], value(.sort))
            number("Clear the Clipboard After", .clipboardTimeout, 0, 10, 30, 60, 300)
            toggle("Fetch Site Icons", "Ask each site for its own icon", .siteIcons)
        }
        Group("Locking") {
            number("Lock When Idle For", .idleTimeout, 60, 300, 900, 3600, 28_800)
            toggle("Share the Unlock", "With the command line. It also locks with the screen", .agent)
            toggle("Unlock with the Keyring", "Logging in is then enough to see your codes", .keyring)
            Row.toggle(
                "Start at Login", "Unlock Fob as you log in, so that sync and notifications run",
                isOn: Editable(
                    get: { model.startsAtLogin }, set: { isOn in Task { await model.setStartsAtLogin(isOn) } }
                ))
            Row.button("Passphrase", "", "Change…", model.changePassphrase)
            Row.button("Recovery Code", "", "Replace…", model.unlockModel.replaceRecoveryCode)
        }
        Switcher(model.sync) { sync in Switcher(model.syncFolder) { _ in syncGroup(model, sync) } }
        Group("Notifications") {
            toggle("Announce Lucky Codes", "Even with no window open", .notifications)
            number("The Rarest of Each Day", .notificationsPerDay, 1, 3, 5, 10, 25)
            Row.button("A Test", "", "Send", model.sendTestNotification)
        }
    }.task(model.loadSyncStatus)
}

@MainActor private func syncGroup(_ model: PreferencesModel, _ sync: PreferencesModel.SyncStatus) -> Widget {
    Group("Sync", "Through any folder that Syncthing, Nextcloud, Dropbox or a USB stick carries.") {
        for trouble in sync.warnings { Row(trouble) { Icon("dialog-warning-symbolic") } }
        if let folder = model.syncFolder {
            Row.button("Folder", folder.description, "Sync Now", model.syncNow)
            for computer in sync.computers { Row(computer.name, computer.state) }
            Row.button(
                "Another Passphrase", "If another computer has one of its own", "Join…", model.joinSync
            )
            .visible(if: sync.isForked)
            Row.button("Syncing", "The vault and the folder stay as they are", "Stop", model.stopSync)
        } else {
            Row.button("The First Computer", "Put this vault in a folder", "Set Up…", model.setUpSync)
            Row.button("Another Computer", "Merge with the vault in a folder", "Join…", model.joinSync)
        }
    }
}
