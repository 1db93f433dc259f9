import FobAppModels
import FobGTK
import FobLinux
import FobText

/// The app's window. Closing it forgets all that it showed.
@MainActor package final class MainWindow {
    package let root: AppModel
    private let window: Window
    private var shell: VaultController { root.shell }

    package init(
        of application: Application, home: Path, makeShell: (any PlatformServices) -> VaultController
    ) {
        let desktop = GTKDesktop(application, home: home)
        root = AppModel(shell: makeShell(desktop))
        MainLoop.beginTasks()
        let shape = WindowShape(rememberedBy: root.shell)
        window = Window(
            of: application, title: "Fob", icon: Release.applicationID, width: shape.width,
            height: shape.height,
            isMaximized: shape.isMaximized)
        desktop.window = window

        window.holding(content()).onActivity(shell.noteUse).shortcuts(window.commands).asking(shell.questions)
        window.onFocusChange { [shell] in shell.isFocused = $0 }
        window.onClose { [self] in
            var shape = shape
            (shape.width, shape.height, shape.isMaximized) = window.shape
            shell.end()
            application.stay { await shape.remember(in: self.shell) }
        }
        tick()
    }

    package var isOpen: Bool { window.isAlive && shell.phase != .ended }

    package func present() { window.present() }

    private func content() -> Widget {
        let (root, shell, window) = (root, shell, window)
        let screen = Switcher(
            RootContent(phase: shell.phase, workspace: root.workspace.map(ObjectIdentifier.init))
        ) { stage in
            let phase = stage.phase
            guard let workspace = root.workspace else {
                return gateView(root, phase: phase, in: window)
            }
            return Switcher(root.gate.hasRecoveryCode) {
                $0 ? recoveryView(root.gate) : workspaceView(workspace, in: window)
            }
        }
        return ToastOverlay(
            VBox {
                screen.tall()
                warnings(shell.messages)
            }
        ).bind { overlay in
            let toast = shell.messages.toast
            overlay.show(
                toast?.text, action: toast?.canUndo == true ? MenuAction("Undo", shell.messages.undo) : nil)
        }
    }

    /// Each tick waits for a frame, so a window that nobody can see does no work, and is right when it returns.
    private func tick() {
        window.beforeNextFrame { [self] in
            let wait = shell.tick()
            MainLoop.flush()
            MainLoop.after(seconds: wait, tick)
        }
    }
}

private struct RootContent: Equatable {
    let phase: VaultController.Phase
    let workspace: ObjectIdentifier?
}

@MainActor private func warnings(_ messages: ToastCenter) -> Widget {
    Switcher(messages.warnings) { warnings in
        VBox {
            for warning in warnings {
                HBox(spacing: 8) {
                    Icon("dialog-warning-symbolic")
                    Label(warning, isAlert: true).wrapping().wide()
                    Button(icon: "window-close-symbolic", "Dismiss") { messages.dismiss(warning) }.styled(
                        "flat")
                }.styled("banner")
            }
        }
    }
}

extension Window {
    /// What can be done whether or not the vault is open.
    var commands: [MenuAction] {
        [
            MenuAction("Keyboard Shortcuts", keys: Shortcuts.shortcuts) { showShortcuts(over: self) },
            MenuAction("About Fob") {
                self.showAbout(
                    name: "Fob", icon: Release.applicationID, version: Release.version,
                    summary: "Your second factors, in one place that you own")
            },
            MenuAction("Quit", keys: Shortcuts.quit, run: close),
        ]
    }
}
