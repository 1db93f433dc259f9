import FobAppModels
import FobGTK
import FobLinux
import FobText

/// The picker's window, which stays until a code is delivered or the user closes it.
@MainActor package final class PickerWindow {
    private let window: Window
    private let model: PickerModel

    package init(
        of application: Application, home: Path, makeController: (any PlatformServices) -> VaultController
    ) {
        // The window is not attached to the application, whose id has no desktop entry. So it gets Fob's name and icon.
        let window = Window(popupTitled: "Pick a Code", icon: Release.applicationID, width: 440)
        let isAnyKeyHeld = window.trackHeldKeys()
        let platform = GTKPlatformServices(application, home: home)
        let model = PickerModel(controller: makeController(platform)) {
            await window.stepAside(waitingWhile: isAnyKeyHeld)
        }
        MainLoop.runPendingTasks()
        self.window = window
        self.model = model
        platform.window = window

        let (closing, continuation) = AsyncStream.makeStream(of: Void.self)
        application.keepRunning { for await _ in closing {} }
        window.withContent(pickerView(model)).onActivity(model.controller.recordActivity)
            .showingDialogs(from: model.controller.dialogs)
            .shortcuts([MenuAction("Close", shortcut: "Escape", run: model.goBack)], .beforeChildren)
            .bind { window in
                guard model.outcome == nil else { return MainLoop.soon(window.close) }
                // This brings the window back if typing has failed.
                if !model.errorMessage.isEmpty, !window.isVisible { window.present() }
            }
        window.onClose {
            if model.outcome == nil { model.cancel() }
            continuation.finish()
        }
        tick()
    }

    package var isOpen: Bool { window.isAlive && model.outcome == nil }

    package var wasCanceled: Bool { model.outcome == .canceled }

    /// Brings the window to the front, unless it would then catch the code that is being typed.
    package func show(for action: PickerAction, query: String) {
        guard !model.isTyping else { return }
        model.action = action
        if !query.isEmpty { model.query = query }
        // Without a token from the desktop, only a window that is new on the screen is given the focus.
        if window.isVisible, !window.isActive { window.hide() }
        window.present()
    }

    private func tick() {
        window.beforeNextFrame { [self] in MainLoop.after(seconds: model.tick(), tick) }
    }
}

extension Window {
    /// Hides the window, and gives the desktop time to return the focus to the one before.
    ///
    /// A key that is still down would reach that window too: Ctrl would turn the code's digits into shortcuts.
    fileprivate func stepAside(waitingWhile isAnyKeyHeld: () -> Bool) async {
        let deadline = WallClock.uptime + 2
        while isAnyKeyHeld(), WallClock.uptime < deadline { try? await Task.sleep(for: .milliseconds(10)) }
        guard isAlive else { return }
        hide()
        try? await Task.sleep(for: .milliseconds(250))
    }
}
