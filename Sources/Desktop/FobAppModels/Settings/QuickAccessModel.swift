import FobLauncher
import FobLinux
import FobSession
import Observation

/// The picker's shortcut and the desktop's search, as Preferences shows them.
@MainActor @Observable package final class QuickAccessModel {
    /// This is `nil` until the desktop has answered.
    private var shortcutStatus: PickerShortcut.Status?
    /// The positions of switches whose change is still being made, so that they do not jump back meanwhile.
    private var wantsShortcut: Bool?
    private var wantsSearch: Bool?
    private let controller: VaultController
    private let shortcut: PickerShortcut
    private let environment: Environment

    package init(controller: VaultController, environment: Environment = .current) {
        self.controller = controller
        self.environment = environment
        shortcut = PickerShortcut(environment)
    }

    /// The user may have changed the keys in the desktop's settings whenever the window has been out of focus.
    package var isWindowFocused: Bool { controller.isFocused }

    /// What the user must set, if the desktop does not let Fob bind a shortcut.
    package var manualShortcut: ManualShortcut? {
        if case .manual(let manual) = shortcutStatus { manual } else { nil }
    }

    package var canChangeShortcut: Bool { shortcutStatus != nil && wantsShortcut == nil }

    package var isShortcutOn: Bool {
        if let wantsShortcut { return wantsShortcut }
        return if case .on = shortcutStatus { true } else { false }
    }

    package var shortcutText: String {
        let settings = shortcut.desktop.portalShortcutSettings
        return switch shortcutStatus {
        case .on(keys: ""): "Choose its keys in \(settings)"
        case .on(let keys): "Press \(keys) in any app. Change the keys in \(settings)"
        default: "Copy or type a code from any app"
        }
    }

    package var isSearchOn: Bool { wantsSearch ?? (controller.device[.desktopSearch] == "on") }

    /// The search is not offered on a desktop that has none to join.
    package var offersSearch: Bool { isSearchOn || [.gnome, .plasma].contains(shortcut.desktop) }

    package var searchText: String {
        DesktopSearch.obstacle(in: environment)
            ?? "Find accounts by name while Fob is unlocked. Results never show a code"
    }

    package func loadShortcut() async {
        shortcutStatus = try? await runBlocking { [shortcut] in try shortcut.status() }
    }

    package func setShortcut(_ isOn: Bool) async {
        guard canChangeShortcut else { return }
        wantsShortcut = isOn
        await controller.reportingErrors("Could Not Change Shortcut") {
            try await runBlocking { [shortcut] in try isOn ? shortcut.turnOn() : shortcut.turnOff() }
        }
        await loadShortcut()
        wantsShortcut = nil
    }

    package func setSearch(_ isOn: Bool) async {
        wantsSearch = isOn
        await controller.attempt("Could Not Save Setting") {
            try $0.set(.desktopSearch, to: isOn ? "on" : "off")
        }
        if wantsSearch == isOn { wantsSearch = nil }
    }

    package func noteCopied() { controller.toasts.show("Copied") }
}
