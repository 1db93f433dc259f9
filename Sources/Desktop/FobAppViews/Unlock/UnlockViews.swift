import FobAppModels
import FobGTK
import FobText

/// The window's content while no vault is open: the welcome, creation, lock or error screen.
@MainActor func lockedVaultView(_ appModel: AppModel, phase: VaultController.Phase, in window: Window)
    -> Widget
{
    let unlockModel = appModel.unlockModel
    let backups = BackupsModel(controller: appModel.controller)
    let content: Widget =
        switch phase {
        case .starting, .open, .ended: VBox {}
        case .new:
            Switcher(unlockModel.isCreating) {
                $0 ? creationView(unlockModel) : welcomeView(appModel, backups: backups)
            }
        case .locked: lockView(unlockModel)
        case .unreadable(let cause):
            StatusPage(icon: "dialog-error-symbolic", "Could Not Read the Vault", cause) {
                Button("Restore the Newest Backup", backups.restoreNewest).styled("pill", "suggested-action")
                    .focusedOnShow()
                Button("Restore a Backup…", backups.restoreFile).styled("pill")
            }
        }
    return VBox {
        HeaderBar(titleLabel("Fob")) {
            Button(icon: "go-previous-symbolic", "Back") { unlockModel.isCreating = false }.visible(
                if: unlockModel.isCreating)
            Spinner("Working", isSpinning: appModel.controller.isWorking)
        } end: {
            MenuButton(icon: "open-menu-symbolic", "Main Menu") { [window.actions] }.primary()
        }.styled("flat")
        content.fillingHeight()
    }
}

@MainActor private func welcomeView(_ appModel: AppModel, backups: BackupsModel) -> Widget {
    let unlockModel = appModel.unlockModel
    return StatusPage(
        icon: Release.applicationID, "Welcome to Fob",
        "Your one-time codes, in one encrypted file that you own. No account, no server."
    ) {
        Button("Create a Vault") { unlockModel.isCreating = true }.styled("pill", "suggested-action")
            .focusedOnShow()
        Button("Join a Synced Vault…", unlockModel.join).styled("pill")
        Button("Restore a Backup…", backups.restoreFile).styled("pill", "flat")
        Button("Use the Recovery Code…", unlockModel.recoverFromFolder).styled("pill", "flat")
        Button("Use Only a Security Key") { appModel.usesOnlySecurityKeys = true }.styled("pill", "flat")
    }
}

@MainActor private func creationView(_ unlockModel: UnlockModel) -> Widget {
    let confirmationField = EntryRow(
        "Confirm Passphrase", Editable(unlockModel, \.confirmation), isSecret: true
    ) {
        Task { await unlockModel.create() }
    }
    let passphraseField = EntryRow("Passphrase", Editable(unlockModel, \.passphrase), isSecret: true) {
        confirmationField.focus()
    }
    return StatusPage(
        icon: "", "Choose a Passphrase",
        "The passphrase unlocks your vault, on this computer and on any that you sync with."
    ) {
        Group {
            passphraseField.concealed(if: unlockModel.hidesSecrets).focusedOnShow()
            confirmationField.concealed(if: unlockModel.hidesSecrets)
        }
        Label(unlockModel.advice).wrapping().textCentered().styled("dim-label").visible(
            if: !unlockModel.advice.isEmpty)
        errorLabel(unlockModel)
        Button("Create", unlockModel.create).styled("pill", "suggested-action")
    }.shortcuts([MenuAction("Back", shortcut: Shortcuts.back) { unlockModel.isCreating = false }])
}

@MainActor private func lockView(_ unlockModel: UnlockModel) -> Widget {
    StatusPage(icon: Release.applicationID, "Fob Is Locked", "") {
        Group {
            EntryRow("Passphrase", Editable(unlockModel, \.passphrase), isSecret: true) {
                Task { await unlockModel.unlock() }
            }
            .concealed(if: unlockModel.hidesSecrets).focusedOnShow()
        }
        errorLabel(unlockModel)
        Button("Unlock", unlockModel.unlock).styled("pill", "suggested-action")
        Button("Use a Security Key…", unlockModel.unlockWithSecurityKey).styled("pill", "flat").visible(
            if: unlockModel.canUnlockWithSecurityKey)
        Button("Use the Recovery Code…", unlockModel.recover).styled("pill", "flat")
    }.task(unlockModel.checkForSecurityKey)
}

@MainActor private func errorLabel(_ unlockModel: UnlockModel) -> Widget {
    Label(unlockModel.errorMessage, isAlert: true).wrapping().textCentered().styled("error").visible(
        if: !unlockModel.errorMessage.isEmpty)
}
