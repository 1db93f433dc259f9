import FobAppModels
import FobGTK
import FobLinux
import FobOTP
import FobPrompts
import FobText

@MainActor func cameraView(_ camera: CameraModel, isShown: @escaping @autoclosure () -> Bool) -> Widget {
    let chooser = Switcher(camera.cameras) { names in
        guard names.count > 1 else { return nil }
        let choice = Editable(get: { camera.camera ?? "" }, set: camera.choose)
        return Clamp(Group { Row.choice("Camera", names.map { ($0, $0) }, choice) }.padded(12, 6))
    }
    let picture = Switcher(camera.errorMessage) { errorMessage in
        if let errorMessage {
            return StatusPage(icon: "camera-web-symbolic", "Camera Unavailable", errorMessage) {
                Button("Try Again", run: camera.start).styled("pill")
            }
        }
        return VBox(spacing: 12) {
            Picture("Viewfinder", isShown() ? camera.frame : nil).styled("viewfinder").fillingHeight()
            Label(camera.status, isAlert: true).wrapping().textCentered().styled("title-4")
            Button("Import Scanned Parts", run: camera.finish).styled("pill").centered().visible(
                if: camera.hasScannedParts)
        }.padded(12, 12)
    }
    return VBox {
        chooser
        picture.fillingHeight()
    }.whileShown(start: camera.start, stop: camera.stop)
}

/// Shows the viewfinder in a window of its own, for the command line.
@MainActor package func showCamera(
    of application: Application, home: Path?, answer: @escaping (DialogRequest.Answer?) -> Void
) {
    let window = Window(
        of: application, title: "Scan with Camera", icon: Release.applicationID, width: 640, height: 600,
        isMaximized: false)
    let camera = CameraModel(home: home) { answer(.text(Secret($0.joined(separator: "\n").utf8))) }
    window.onClose { answer(nil) }
    window.withContent(
        VBox {
            HeaderBar(titleLabel("Scan with Camera"))
            cameraView(camera, isShown: true).fillingHeight()
        }
    ).shortcuts([MenuAction("Cancel", shortcut: "Escape", run: window.close)]).present()
}
