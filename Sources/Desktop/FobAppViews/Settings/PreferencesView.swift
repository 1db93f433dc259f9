import FobAppModels
import FobGTK
import FobSession

@MainActor func preferencesView(_ model: PreferencesModel) -> Widget {
    Switcher(model.passphraseForm) { form in
        guard let form else { return preferencePages(model) }
        return passphraseFormView(form) { model.passphraseForm = nil }
    }
}

@MainActor private func preferencePages(_ model: PreferencesModel) -> Widget {
    Tabs(
        [
            (.general, "General", "preferences-system-symbolic"),
            (.security, "Security", "security-high-symbolic"),
            (.sync, "Sync", "view-refresh-symbolic"),
            (.desktop, "Desktop", "video-display-symbolic"),
            (.browser, "Browser", "app.fob.Fob-browser-symbolic"),
        ], selection: Editable(model, \.page)
    ) { page in
        switch page {
        case .general: generalPreferences(model)
        case .security: securityPreferences(model)
        case .sync: syncPreferences(model)
        case .desktop: desktopPreferences(model)
        case .browser:
            browserPreferences(
                BrowserSetupModel(model), virtualKey: virtualKeyGroup(VirtualKeyModel(model)),
                passkeys: browserPasskeysGroup(model))
        }
    }
}

@MainActor private func generalPreferences(_ model: PreferencesModel) -> Widget {
    Form {
        Group("Appearance") {
            model.choiceRow(
                "Style", .colorScheme, [("system", "Follow System"), ("light", "Light"), ("dark", "Dark")])
        }
        Group("Codes") {
            model.choiceRow(
                "Sort Order", .sort, [("manual", "Manual"), ("name", "By Name"), ("recent", "By Recent Use")])
            model.toggleRow("Hide Codes", "Show dots instead of digits. Copying still works", .hideCodes)
            model.toggleRow("Compact List", "Show more accounts at once", .compactList)
            model.toggleRow(
                "Close After Copying", "Close the window when you copy a code from the list",
                .closeAfterCopying)
        }
        Group("Icons") {
            iconPackRow(model.makeIconPackModel())
            model.toggleRow("Download Website Icons", "Get each account's icon from its website", .siteIcons)
        }
    }
}

@MainActor private func securityPreferences(_ model: PreferencesModel) -> Widget {
    Form {
        Group("Locking", "These settings apply only to this computer.") {
            model.numberRow("Lock When Idle For", .idleTimeout, 60, 300, 900, 3600, 28_800)
            model.toggleRow("Lock with Screen", "Also locks before the computer sleeps", .lockWithScreen)
            model.toggleRow(
                "Share Unlock with Command Line",
                "Unlock once for the app, the command line and the browser", .agent)
            model.toggleRow(
                "Unlock with Keyring", "No passphrase after you log in. Fob then never locks by itself",
                .keyring)
        }
        quickUnlockGroup(QuickUnlockModel(controller: model.controller))
        Group("Unlock Methods") {
            Row.button("Passphrase", "", "Change…", model.beginChangingPassphrase)
            Row.button("Recovery Code", "", "Replace…", model.unlockModel.replaceRecoveryCode)
        }
        Group("Clipboard") { model.numberRow("Clear After", .clipboardTimeout, 0, 10, 30, 60, 300) }
    }
}

@MainActor private func desktopPreferences(_ model: PreferencesModel) -> Widget {
    Form {
        quickAccessGroup(model.quickAccess)
        Group("Startup") {
            Row.toggle(
                "Start at Login", "Unlock Fob when you log in, so that sync and notifications work",
                isOn: Editable(
                    get: { model.startsAtLogin }, set: { isOn in Task { await model.setStartsAtLogin(isOn) } }
                ))
        }
        Group("Notifications") {
            model.toggleRow(
                "Lucky Code Notifications", "Shown even while the window is closed", .notifications)
            model.numberRow("Notifications per Day", .notificationsPerDay, 1, 3, 5, 10, 25)
            Row.button("Test Notification", "", "Send", model.sendTestNotification)
        }
    }
}
