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
        case .new, .locked:
            Switcher(unlockModel.step) { step in
                switch step {
                case .start:
                    phase == .new ? welcomeView(unlockModel) : lockView(unlockModel, appModel.controller)
                case .otherWays: otherWaysView(appModel, backups: backups)
                case .passphrase(let form): passphraseFormView(form, cancel: unlockModel.returnToStart)
                }
            }
        case .unreadable(let cause):
            StatusPage(icon: "dialog-error-symbolic", "Could Not Read the Vault", cause) {
                Button("Restore the Newest Backup", backups.restoreNewest).styled("pill", "suggested-action")
                    .focusedOnShow()
                Button("Restore a Backup…", backups.restoreFile).styled("pill")
            }
        }
    return VBox {
        HeaderBar(titleLabel("Fob")) {
            Button(icon: "go-previous-symbolic", "Back", run: unlockModel.returnToStart)
                .visible(if: unlockModel.step != .start)
            Spinner("Working", isSpinning: appModel.controller.isWorking)
        } end: {
            MenuButton(icon: "open-menu-symbolic", "Main Menu") { [window.actions] }.primary()
        }.styled("flat")
        content.fillingHeight()
    }
}

@MainActor private func lockView(_ unlockModel: UnlockModel, _ controller: VaultController) -> Widget {
    StatusPage(icon: Release.applicationID, "Fob Is Locked", "") {
        Switcher(unlockModel.fieldLabel) { label in
            Group {
                EntryRow(label, Editable(unlockModel, \.passphrase), isSecret: true) {
                    Task { await unlockModel.unlock() }
                }
                .concealed(if: unlockModel.hidesSecrets).focusedOnShow()
            }
        }
        formError(unlockModel.errorMessage)
        Button("Unlock", unlockModel.unlock).styled("pill", "suggested-action")
        fingerprintView(FingerprintModel(controller: controller, needsFocus: true))
        Button("Use a Security Key…", unlockModel.unlockWithSecurityKey).styled("pill", "flat").visible(
            if: unlockModel.canUnlockWithSecurityKey)
        Button("Use the Recovery Code…", run: unlockModel.beginRecovering).styled("pill", "flat")
    }.task(unlockModel.checkForSecurityKey)
}
