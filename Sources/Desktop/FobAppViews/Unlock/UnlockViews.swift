import FobAppModels
import FobClipboard
import FobGTK
import FobText

@MainActor func lockedVaultView(_ appModel: AppModel, phase: VaultController.Phase, in window: Window)
    -> Widget
{
    let (unlockModel, backups) = (appModel.unlockModel, BackupsModel(controller: appModel.controller))
    let content: Widget =
        switch phase {
        case .starting, .open, .ended: VBox {}
        case .new:
            Switcher(unlockModel.isCreating) {
                $0 ? creationView(unlockModel) : welcomeView(appModel, backups: backups)
            }
        case .locked: lockView(unlockModel)
        case .unreadable(let cause):
            StatusPage(icon: "dialog-error-symbolic", "The Vault Cannot Be Read", cause) {
                Button("Restore the Newest Backup", backups.restoreNewest).styled("pill", "suggested-action")
                    .focusedOnShow()
                Button("Restore a Saved Copy…", backups.restoreFile).styled("pill")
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
        Button("Restore a Saved Copy…", backups.restoreFile).styled("pill", "flat")
        Button("Use the Recovery Code…", unlockModel.recoverFromFolder).styled("pill", "flat")
        Button("Use Only a Security Key") { appModel.usesOnlySecurityKeys = true }.styled("pill", "flat")
    }
}

@MainActor private func creationView(_ unlockModel: UnlockModel) -> Widget {
    let again = EntryRow("Confirm Passphrase", Editable(unlockModel, \.confirmation), isSecret: true) {
        Task { await unlockModel.create() }
    }
    let first = EntryRow("Passphrase", Editable(unlockModel, \.passphrase), isSecret: true) { again.focus() }
    return StatusPage(
        icon: "", "Choose a Passphrase", "It locks the vault, on every computer that you sync it to."
    ) {
        Group {
            first.concealed(if: unlockModel.hidesSecrets).focusedOnShow()
            again.concealed(if: unlockModel.hidesSecrets)
        }
        Label(unlockModel.advice).wrapping().textCentered().styled("dim-label").visible(
            if: !unlockModel.advice.isEmpty)
        errorMessage(unlockModel)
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
        errorMessage(unlockModel)
        Button("Unlock", unlockModel.unlock).styled("pill", "suggested-action")
        Button("Use a Security Key…", unlockModel.unlockWithSecurityKey).styled("pill", "flat").visible(
            if: unlockModel.canUnlockWithSecurityKey)
        Button("Use the Recovery Code…", unlockModel.recover).styled("pill", "flat")
    }.task(unlockModel.checkForSecurityKey)
}

@MainActor private func errorMessage(_ unlockModel: UnlockModel) -> Widget {
    Label(unlockModel.errorMessage, isAlert: true).wrapping().textCentered().styled("error").visible(
        if: !unlockModel.errorMessage.isEmpty)
}

@MainActor func recoveryCodeView(_ unlockModel: UnlockModel) -> Widget {
    VBox {
        HeaderBar(titleLabel("Fob")).styled("flat")
        StatusPage(
            icon: "", "Your Recovery Code",
            "It opens the vault if you forget the passphrase; without either, nobody can. Write it down, and keep it away from this computer. It is shown only once."
        ) {
            let text = Derived(unlockModel.visibleRecoveryCode ?? "Hidden while the window is not in front")
            let label = Label(text.value).leftToRight().wrapping().textCentered().styled(
                "secret", if: unlockModel.visibleRecoveryCode != nil)
            Group {
                Row(child: label.minimumSize(height: 60).padded(12, 12)).accessibleName(text.value)
                    .focusedOnShow()
            }
            HBox(spacing: 12) {
                Button("Copy", unlockModel.copyRecoveryCode).visible(if: unlockModel.isCopyingSafe == true)
                Button("Save…", unlockModel.saveRecoveryCode)
                Button("Print…", unlockModel.printRecoveryCode)
            }.centered()
            VBox(spacing: 12) {
                Label(Clipboard.unprotectedWarning).wrapping().textCentered().styled("dim-label")
                Button("Copy Anyway", unlockModel.copyRecoveryCode).styled("flat").centered()
            }.visible(if: unlockModel.isCopyingSafe == false)
            Button("I Have Written It Down", unlockModel.confirmRecoveryCode).styled(
                "pill", "suggested-action")
        }
    }
}
