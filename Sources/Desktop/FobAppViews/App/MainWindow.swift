import FobAppModels
import FobGTK
import FobLinux
import FobText

/// The app's window. Closing it discards the key and everything that it showed.
@MainActor package final class MainWindow {
    package let appModel: AppModel
    private let window: Window
    private var controller: VaultController { appModel.controller }

    package init(
        of application: Application, home: Path, makeController: (any PlatformServices) -> VaultController
    ) {
        let platform = GTKPlatformServices(application, home: home)
        appModel = AppModel(controller: makeController(platform))
        // The vault is read while the style sheets are parsed.
        MainLoop.runPendingTasks()
        application.loadStyle(appStyleSheet)
        let geometry = WindowGeometry(rememberedBy: appModel.controller)
        window = Window(
            of: application, title: "Fob", icon: Release.applicationID, width: geometry.width,
            height: geometry.height,
            isMaximized: geometry.isMaximized)
        platform.window = window

        window.withContent(content()).onActivity(controller.recordActivity).shortcuts(window.actions)
            .showingDialogs(from: controller.dialogs)
        window.bind { [controller] _ in ColorScheme(chosenOn: controller.device).apply() }
        window.onFocusChange { [controller] in controller.isFocused = $0 }
        window.onClose { [self] in
            var geometry = geometry
            geometry.width = window.geometry.width
            geometry.height = window.geometry.height
            geometry.isMaximized = window.geometry.isMaximized
            controller.end()
            application.keepRunning { await geometry.remember(in: self.controller) }
        }
        tick()
    }

    package var isOpen: Bool { window.isAlive && controller.phase != .ended }

    package func present() { window.present() }

    private func content() -> Widget {
        let appModel = appModel
        let controller = controller
        let window = window
        let content = Switcher(
            RootContent(phase: controller.phase, workspace: appModel.workspace.map(ObjectIdentifier.init))
        ) { root in
            guard let workspace = appModel.workspace else {
                return lockedVaultView(appModel, phase: root.phase, in: window)
            }
            return Switcher(appModel.unlockModel.hasRecoveryCode) {
                $0 ? recoveryCodeView(appModel.unlockModel) : workspaceView(workspace, in: window)
            }
        }
        let withToasts = ToastOverlay(content).bind { overlay in
            let toast = controller.toasts.toast
            let canUndo = toast?.canUndo ?? false
            overlay.show(toast?.text, action: canUndo ? MenuAction("Undo", controller.toasts.undo) : nil)
        }
        // The bar is outside the overlay, so that a toast never covers a warning.
        return VBox {
            withToasts.fillingHeight()
            warningBar(controller.toasts)
        }
    }

    /// Each tick waits for a frame, so a hidden window does no work, and is up to date as soon as it is visible again.
    private func tick() {
        window.beforeNextFrame { [self] in
            let delay = controller.tick()
            MainLoop.flush()
            MainLoop.after(seconds: delay, tick)
        }
    }
}

/// The window's content is rebuilt whenever this value changes.
private struct RootContent: Equatable {
    let phase: VaultController.Phase
    let workspace: ObjectIdentifier?
}

/// The latest warning. Dismissing it shows the one before.
@MainActor private func warningBar(_ toasts: ToastCenter) -> Widget {
    Switcher(toasts.warnings) { warnings in
        guard let warning = warnings.last else { return nil }
        return HBox(spacing: 8) {
            Icon(warning.isHarmless ? "dialog-information-symbolic" : "dialog-warning-symbolic")
            Label(warning.text, isAlert: true).wrapping().fillingWidth()
            if warnings.count > 1 { Label("1 of \(warnings.count)").styled("caption") }
            Button(icon: "window-close-symbolic", "Dismiss") { toasts.dismiss(warning.id) }.styled("flat")
        }.styled("banner").styled("harmless", if: warning.isHarmless)
    }
}

extension Window {
    /// The actions that are available whether or not the vault is open.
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
