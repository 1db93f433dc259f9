import FobAppModels
import FobGTK

/// The part of a lock screen that waits for a finger. It takes no room unless a fingerprint can reopen the vault.
@MainActor func fingerprintView(_ model: FingerprintModel) -> Widget {
    VBox {
        reloader(whenChanged: model.scanID, model.scan)
        HBox(spacing: 8) {
            Icon("app.fob.Fob-fingerprint-symbolic", size: 24)
            Label("Or touch the fingerprint reader", isAlert: true).wrapping()
        }.centered().padded(0, 6).visible(if: model.isWaiting)
        Label(model.errorMessage, isAlert: true).wrapping(width: 1).textCentered().styled("error")
            .visible(if: !model.errorMessage.isEmpty)
        Button("Use Fingerprint", run: model.retry).styled("pill", "flat").centered()
            .visible(if: model.offersRetry)
    }
}
