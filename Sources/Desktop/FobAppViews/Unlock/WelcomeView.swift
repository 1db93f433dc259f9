import FobAppModels
import FobGTK
import FobText

@MainActor func welcomeView(_ unlockModel: UnlockModel) -> Widget {
    StatusPage(
        icon: Release.applicationID, "Welcome to Fob",
        "Your one-time codes and passkeys, in one encrypted vault that you own. No account, no server."
    ) {
        Button("Create a Vault", run: unlockModel.beginCreating).styled("pill", "suggested-action")
            .aligned(.center).focusedOnShow()
        Button("Other Ways to Start") { unlockModel.step = .otherWays }.styled("pill", "flat").aligned(
            .center)
    }
}

/// The paths for someone who has a vault already, or wants none.
@MainActor func otherWaysView(_ appModel: AppModel, backups: BackupsModel) -> Widget {
    let unlockModel = appModel.unlockModel
    return setupPage("Other Ways to Start", "Bring a vault that you already have, or do without one.") {
        Group {
            linkRow("Join a Synced Vault", "You use Fob on another computer", unlockModel.join)
            linkRow("Restore a Backup", "You have a backup file and its passphrase", backups.restoreFile)
            linkRow(
                "Use the Recovery Code", "You have a backup or a sync folder, but not its passphrase",
                unlockModel.recoverFromFolder)
        }
        Group {
            linkRow("Use Only a Security Key", "Show the codes on a YubiKey, with no vault") {
                appModel.usesOnlySecurityKeys = true
            }
        }
    }.onShow { $0.focusWithin() }
        .shortcuts([MenuAction("Back", shortcut: Shortcuts.back, run: unlockModel.returnToStart)])
}
