import FobAppModels
import FobGTK
import FobLinux
import FobText

/// The app's window. Closing it forgets all that it showed.
@MainActor package final class MainWindow {
    package let root: AppModel
    private let window: Window
    private var shell: VaultController { root.controller }

    package init(
        of application: Application, home: Path, makeShell: (any PlatformServices) -> VaultController
    ) {
        let desktop = GTKPlatformServices(application, home: home)
        root = AppModel(shell: makeShell(desktop))
        MainLoop.runPendingTasks()
        let shape = WindowGeometry(rememberedBy: root.controller)
        window = Window(
            of: application, title: "Fob", icon: Release.applicationID, width: shape.width,
            height: shape.height,
            isMaximized: shape.isMaximized)
        desktop.window = window

        window.withContent(content()).onActivity(shell.noteUse).shortcuts(window.commands).asking(
            shell.dialogs)
        window.onFocusChange { [shell] in shell.isFocused = $0 }
        window.onClose { [self] in
            var shape = shape
            (shape.width, shape.height, shape.isMaximized) = window.geometry
            shell.end()
            application.keepRunning { await shape.remember(in: self.shell) }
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
            return Switcher(root.unlockModel.hasRecoveryCode) {
                $0 ? recoveryView(root.unlockModel) : workspaceView(workspace, in: window)
            }
        }
        return ToastOverlay(
            VBox {
                screen.fillingHeight()
                warnings(shell.toasts)
            }
        ).bind { overlay in
            let toast = shell.toasts.toast
            overlay.show(
                toast?.text, action: toast?.canUndo == true ? MenuAction("Undo", shell.toasts.undo) : nil)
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
                    Label(warning, isAlert: true).wrapping().fillingWidth()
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
            MenuAction("Keyboard Shortcuts", shortcut: Shortcuts.shortcuts) { showShortcuts(over: self) },
            MenuAction("About Fob") {
                self.showAbout(
                    name: "Fob", icon: Release.applicationID, version: Release.version,
                    summary: "Your second factors, in one place that you own")
            },
            MenuAction("Quit", shortcut: Shortcuts.quit, run: close),
        ]
    }
}
