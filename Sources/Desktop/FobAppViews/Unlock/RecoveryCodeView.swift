import FobAppModels
import FobClipboard
import FobGTK

@MainActor func recoveryCodeView(_ unlockModel: UnlockModel) -> Widget {
    VBox {
        HeaderBar(titleLabel("Fob")).styled("flat")
        StatusPage(
            icon: "", "Your Recovery Code",
            "This code opens your vault if you forget the passphrase. If you lose both, nobody can open it. Write the code down, and keep it away from this computer. It is shown only once."
        ) {
            let text = Derived(unlockModel.visibleRecoveryCode ?? hiddenSecretText)
            let label = Label(text.value).leftToRight().wrapping().textCentered().styled(
                "secret", if: unlockModel.visibleRecoveryCode != nil)
            Group {
                Row(child: label.minimumSize(height: 60).padded(12, 12)).accessibleName(text.value)
                    .focusedOnShow()
            }
            HBox(spacing: 12) {
                Button("Copy", unlockModel.copyRecoveryCode).visible(if: unlockModel.copySafety == .safe)
                Button("Save…", unlockModel.saveRecoveryCode)
                Button("Print…", unlockModel.printRecoveryCode)
            }.centered()
            VBox(spacing: 12) {
                Label(Clipboard.unprotectedWarning).wrapping().textCentered().styled("dim-label")
                Button("Copy Anyway", unlockModel.copyRecoveryCode).styled("flat").centered()
            }.visible(if: unlockModel.copySafety == .unsafe)
            Button("I Have Written It Down", unlockModel.confirmRecoveryCode).styled(
                "pill", "suggested-action")
        }
    }
}
