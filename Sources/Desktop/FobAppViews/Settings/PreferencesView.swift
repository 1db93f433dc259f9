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
            toggle("Hide Codes", "Show dots instead of digits. Copying still works", .hideCodes)
            Row.choice("Sort Order", [("manual", "Manual"), ("name", "By Name")], value(.sort))
            number("Clear Clipboard After", .clipboardTimeout, 0, 10, 30, 60, 300)
            toggle("Download Website Icons", "Get each account's icon from its website", .siteIcons)
        }
        Group("Locking") {
            number("Lock When Idle For", .idleTimeout, 60, 300, 900, 3600, 28_800)
            toggle("Lock with Screen", "Also unlocks and locks the app and the command line together", .agent)
            toggle("Unlock with Keyring", "See your codes without the passphrase after you log in", .keyring)
            Row.toggle(
                "Start at Login", "Unlock Fob when you log in, so that sync and notifications work",
                isOn: Editable(
                    get: { model.startsAtLogin }, set: { isOn in Task { await model.setStartsAtLogin(isOn) } }
                ))
            Row.button("Passphrase", "", "Change…", model.changePassphrase)
            Row.button("Recovery Code", "", "Replace…", model.unlockModel.replaceRecoveryCode)
        }
        Switcher(model.sync) { sync in Switcher(model.syncFolder) { _ in syncGroup(model, sync) } }
        Group("Notifications") {
            toggle("Lucky Code Notifications", "Shown even while the window is closed", .notifications)
            number("Notifications per Day", .notificationsPerDay, 1, 3, 5, 10, 25)
            Row.button("Test Notification", "", "Send", model.sendTestNotification)
        }
    }.task(model.loadSyncStatus)
}

@MainActor private func syncGroup(_ model: PreferencesModel, _ sync: PreferencesModel.SyncStatus) -> Widget {
    Group(
        "Sync", "Sync through a folder that Syncthing, Nextcloud or Dropbox shares, or through a USB drive."
    ) {
        for warning in sync.warnings { Row(warning) { Icon("dialog-warning-symbolic") } }
        if let folder = model.syncFolder {
            Row.button("Sync Folder", folder.description, "Sync Now", model.syncNow)
            for computer in sync.computers { Row(computer.name, computer.state) }
            Row.button(
                "Join a Synced Vault", "Another computer uses this folder with a different passphrase",
                "Join…", model.joinSync
            )
            .visible(if: sync.isForked)
            Row.button(
                "Stop Syncing", "Nothing is deleted from the vault or the folder", "Stop", model.stopSync)
        } else {
            Row.button(
                "Set Up Sync", "On your first computer: copy this vault to a shared folder", "Set Up…",
                model.setUpSync)
            Row.button(
                "Join a Synced Vault", "On your other computers: merge with the vault in that folder",
                "Join…", model.joinSync)
        }
    }
}
