import FobAppModels
import FobGTK

@MainActor func cameraView(_ camera: CameraModel, isShown: @escaping @autoclosure () -> Bool) -> Widget {
    let chooser = Switcher(camera.cameras) { names in
        guard names.count > 1 else { return nil }
        let choice = Editable(get: { camera.camera ?? "" }, set: camera.choose)
        return Clamp(Group { Row.choice("Camera", names.map { ($0, $0) }, choice) }.padded(12, 6))
    }
    let picture = Switcher(camera.errorMessage) { errorMessage in
        if let errorMessage {
            return StatusPage(icon: "camera-disabled-symbolic", "No Picture", errorMessage) {
                Button("Try Again", run: camera.start).styled("pill")
            }
        }
        return VBox(spacing: 12) {
            Picture("Viewfinder", isShown() ? camera.frame : nil).styled("viewfinder").fillingHeight()
            Label(camera.status, isAlert: true).wrapping().textCentered().styled("title-4")
            Button("Use These Parts", run: camera.finish).styled("pill").centered().visible(
                if: camera.hasScannedParts)
        }.padded(12, 12)
    }
    return VBox {
        chooser
        picture.fillingHeight()
    }.whileShown(start: camera.start, stop: camera.stop)
}

@MainActor func exportView(_ model: ExportModel) -> Widget {
    Form {
        Group(
            "Choose a Format",
            "An export holds the secrets of all your accounts. To keep a copy for yourself, use Backups instead."
        ) {
            for format in ExportModel.Format.allCases {
                Row(format.wording.title, format.wording.text) { Icon("go-next-symbolic") }.onActivate {
                    Task { await model.export(as: format) }
                }
            }
        }
    }
}

@MainActor func qrCodeView(_ model: QRCodeModel) -> Widget {
    ScrollView(
        Clamp(
            width: 520,
            VBox(spacing: 12) {
                Picture("QR code", model.picture).minimumSize(height: 280).fillingHeight().visible(
                    if: model.picture != nil)
                Label("Hidden while the window is not in front").wrapping().textCentered().minimumSize(
                    height: 280
                )
                .fillingHeight().styled("card")
                .visible(if: model.picture == nil)
                HBox(spacing: 12) {
                    Button(icon: "go-previous-symbolic", "Previous Part") { model.turn(by: -1) }
                    Label("\(model.part + 1) of \(model.partCount)", isAlert: true).styled("title-4")
                    Button(icon: "go-next-symbolic", "Next Part") { model.turn(by: 1) }
                }.centered().visible(if: model.partCount > 1)
                Label(model.visibleSetupKey).leftToRight().wrapping().textCentered().styled("secret")
                Label(model.caution).wrapping().textCentered().styled("dim-label")
            }.padded(12, 18)))
}
