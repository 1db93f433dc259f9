import FobAppModels
import FobDialogs
import FobGTK
import FobLinux
import FobOTP
import FobPrompts
import FobText

extension Window {
    /// Shows each question in turn, and takes away one that is withdrawn.
    @discardableResult func asking(_ questions: Questions) -> Window {
        var shown: (asked: Questions.Pending, dialog: Dialog)?
        return bind { window in
            guard questions.pending.first != shown?.asked else { return }
            shown?.dialog.close()
            shown = questions.pending.first.map { asked in
                (
                    asked,
                    show(asked.question, over: window) { answer in
                        MainLoop.soon { questions.answer(asked, with: answer) }
                    }
                )
            }
        }
    }
}

/// The viewfinder by itself, for the command line.
@MainActor package func showCamera(
    of application: Application, home: Path?, answer: @escaping (Question.Answer?) -> Void
) {
    let window = Window(
        of: application, title: "Scan with Camera", icon: Release.applicationID, width: 640, height: 600,
        isMaximised: false)
    let camera = CameraScreen(home: home) { answer(.text(Secret($0.joined(separator: "\n").utf8))) }
    window.onClose { answer(nil) }
    window.holding(
        Column {
            HeaderBar(titleLabel("Scan with Camera"))
            cameraView(camera, isShown: true).tall()
        }
    ).shortcuts([Command("Cancel", keys: "Escape", run: window.close)]).present()
}
