import FobAppModels
import FobDialogs
import FobGTK
import FobLinux
import FobOTP
import FobPrompts
import FobText

extension Window {
    /// Shows each question in turn, and takes away one that is withdrawn.
    @discardableResult func asking(_ dialogs: DialogQueue) -> Window {
        var shown: (asked: DialogQueue.Pending, dialog: Dialog)?
        return bind { window in
            guard dialogs.pending.first != shown?.asked else { return }
            shown?.dialog.close()
            shown = dialogs.pending.first.map { asked in
                (
                    asked,
                    showDialog(asked.request, over: window) { answer in
                        MainLoop.soon { dialogs.answer(asked, with: answer) }
                    }
                )
            }
        }
    }
}

/// The viewfinder by itself, for the command line.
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
