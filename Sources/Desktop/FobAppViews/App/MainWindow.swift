import FobAppModels
import FobGTK
import FobLinux
import FobText

/// The app's window. Closing it forgets all that it showed.
@MainActor package final class MainWindow {
    package let appModel: AppModel
    private let window: Window
    private var controller: VaultController { appModel.controller }

    package init(
        of application: Application, home: Path, makeController: (any PlatformServices) -> VaultController
    ) {
        let platform = GTKPlatformServices(application, home: home)
        appModel = AppModel(controller: makeController(platform))
        MainLoop.runPendingTasks()
        let geometry = WindowGeometry(rememberedBy: appModel.controller)
        window = Window(
            of: application, title: "Fob", icon: Release.applicationID, width: geometry.width,
            height: geometry.height,
            isMaximized: geometry.isMaximized)
        platform.window = window

        window.withContent(content()).onActivity(controller.recordActivity).shortcuts(window.actions).asking(
            controller.dialogs)
        window.onFocusChange { [controller] in controller.isFocused = $0 }
        window.onClose { [self] in
            var geometry = geometry
            (geometry.width, geometry.height, geometry.isMaximized) = window.geometry
            controller.end()
            application.keepRunning { await geometry.remember(in: self.controller) }
        }
        tick()
    }

    package var isOpen: Bool { window.isAlive && controller.phase != .ended }

    package func present() { window.present() }

    private func content() -> Widget {
        let (appModel, controller, window) = (appModel, controller, window)
        let content = Switcher(
            RootContent(phase: controller.phase, workspace: appModel.workspace.map(ObjectIdentifier.init))
        ) { stage in
            let phase = stage.phase
            guard let workspace = appModel.workspace else {
                return lockedVaultView(appModel, phase: phase, in: window)
            }
            return Switcher(appModel.unlockModel.hasRecoveryCode) {
                $0 ? recoveryCodeView(appModel.unlockModel) : workspaceView(workspace, in: window)
            }
        }
        return ToastOverlay(
            VBox {
                content.fillingHeight()
                warnings(controller.toasts)
            }
        ).bind { overlay in
            let toast = controller.toasts.toast
            overlay.show(
                toast?.text, action: toast?.canUndo == true ? MenuAction("Undo", controller.toasts.undo) : nil
            )
        }
    }

    /// Each tick waits for a frame, so a window that nobody can see does no work, and is right when it returns.
    private func tick() {
        window.beforeNextFrame { [self] in
            let wait = controller.tick()
            MainLoop.flush()
            MainLoop.after(seconds: wait, tick)
        }
    }
}

private struct RootContent: Equatable {
    let phase: VaultController.Phase
    let workspace: ObjectIdentifier?
}

@MainActor private func warnings(_ toasts: ToastCenter) -> Widget {
    Switcher(toasts.warnings) { warnings in
        VBox {
            for warning in warnings {
                HBox(spacing: 8) {
                    Icon("dialog-warning-symbolic")
                    Label(warning, isAlert: true).wrapping().fillingWidth()
                    Button(icon: "window-close-symbolic", "Dismiss") { toasts.dismiss(warning) }.styled(
                        "flat")
                }.styled("banner")
            }
        }
    }
}

extension Window {
    /// What can be done whether or not the vault is open.
    var actions: [MenuAction] {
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
