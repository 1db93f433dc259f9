import FobAppModels
import FobGTK
import FobMaintenance

/// The warnings above the list of accounts, or a tip if there is no warning about backups or sync.
@MainActor func accountListBanners(_ workspace: WorkspaceModel) -> Widget {
    let controller = workspace.controller
    let safety = workspace.safety
    let tips = TipsModel(controller: controller)
    return VBox {
        Switcher(controller.contents.isSyncPaused) { isPaused in
            guard isPaused else { return nil }
            return infoBar(
                "Sync is paused, because the passphrase was changed on another computer.", isWarning: true
            ) {
                Button("Resume", safety.resumeSync).aligned(.end, .center)
            }
        }
        unconfirmedRecoveryCodeBanner(workspace.unlockModel)
        backupCodeOffer(workspace)
        Switcher(safety.warning) { diagnostic in
            guard let diagnostic else { return nil }
            return infoBar(diagnostic.message.appText, isWarning: true) {
                Button(icon: "window-close-symbolic", "Dismiss Warning") { await safety.dismiss(diagnostic) }
                    .styled("flat", "circular").aligned(.end, .center)
            }
        }
        reloader(whenChanged: safety.checkTrigger, safety.check)
        Switcher(safety.warning == nil && workspace.justAddedID == nil ? tips.current : nil) { tip in
            guard let tip else { return nil }
            return infoBar(tip) {
                Button(icon: "window-close-symbolic", "Dismiss Tip", tips.dismiss).styled("flat", "circular")
            }
        }
    }
}

@MainActor func unconfirmedRecoveryCodeBanner(_ unlockModel: UnlockModel) -> Widget {
    Switcher(unlockModel.hasUnconfirmedRecoveryCode) { isUnconfirmed in
        guard isUnconfirmed else { return nil }
        return infoBar(
            "Fob closed while it was showing your recovery code. If you did not save the code, create a new one.",
            isWarning: true
        ) {
            VBox(spacing: 4) {
                Button("New Code…", unlockModel.replaceRecoveryCode).singleLine()
                Button("I Saved It", unlockModel.confirmRecoveryCode).singleLine().styled("flat")
            }
        }
    }
}
