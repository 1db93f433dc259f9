import FobAppModels
import FobGTK

@MainActor func qrCodeView(_ model: QRCodeModel) -> Widget {
    ScrollView(
        Clamp(
            width: 520,
            VBox(spacing: 12) {
                Picture("QR code", model.picture).minimumSize(height: 280).fillingHeight().visible(
                    if: model.picture != nil)
                Label(hiddenSecretText).wrapping().textCentered().minimumSize(
                    height: 280
                )
                .fillingHeight().styled("card")
                .visible(if: model.picture == nil)
                HBox(spacing: 12) {
                    Button(icon: "go-previous-symbolic", "Previous Part") { model.changePart(by: -1) }
                    Label("\(model.part + 1) of \(model.partCount)", isAlert: true).styled("title-4")
                    Button(icon: "go-next-symbolic", "Next Part") { model.changePart(by: 1) }
                }.centered().visible(if: model.partCount > 1)
                Label(model.visibleSetupKey).leftToRight().wrapping().textCentered().styled("secret")
                Label(model.caution).wrapping().textCentered().styled("dim-label")
            }.padded(12, 18)))
}
