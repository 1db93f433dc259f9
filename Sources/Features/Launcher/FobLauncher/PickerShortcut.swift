import FobLinux
import FobText

/// The keyboard shortcut that opens the picker, which the desktop's GlobalShortcuts portal binds.
///
/// Such a shortcut lasts only as long as the program that asked for it. So `fob-portal` stays running, and starts
/// again at each login. It never has the vault's key, and so works while the vault is locked.
package struct PickerShortcut: Sendable {
    package enum Status: Equatable, Sendable {
        case off
        /// The keys are as the desktop describes them. They are empty if the user has assigned none.
        case on(keys: String)
        /// The shortcut is turned on, but nothing is listening for it.
        case stopped
        /// The desktop has no portal for shortcuts.
        case manual(ManualShortcut)
    }

    package let desktop: Desktop
    private let environment: Environment
    private let autostart: AutostartEntry

    package init(_ environment: Environment) {
        self.environment = environment
        desktop = Desktop(environment)
        autostart = AutostartEntry(
            idSuffix: ".Shortcut", comment: "Listen for the shortcut that picks a code", running: .portal,
            "keep-shortcut", in: environment)
    }

    /// Asks the desktop, and shows no dialog.
    package func status() throws -> Status {
        let report = try ask("describe-shortcut", within: 60)
        if report["listening"].isTrue { return .on(keys: Self.readable(report["keys"].string)) }
        // Hyprland has the portal, but still leaves the keys to its configuration file.
        guard report["portal"].isTrue, desktop != .hyprland else {
            let words = try Helper.command.commandLine(for: environment) + ["pick"]
            return .manual(
                desktop.manualShortcut(running: words.map(Self.quotedForShell).joined(separator: " ")))
        }
        return autostart.isOn ? .stopped : .off
    }

    /// Binds the shortcut. The first time, the desktop shows a dialog, and this waits for the user's answer.
    package func turnOn() throws {
        guard try ask("bind-shortcut", within: 300)["bound"].isTrue else {
            throw Failure("The desktop did not add the shortcut.", remedy: CommonRemedy.tryAgain)
        }
        try autostart.set(true)
    }

    package func turnOff() throws {
        try autostart.set(false)
        _ = try ask("stop-shortcut", within: 10)
    }

    /// Turns GNOME's `Press <Control><Alt>o` into `Ctrl+Alt+O`. Other desktops' descriptions stay as they are.
    package static func readable(_ description: String) -> String {
        guard let start = description.firstIndex(of: "<"), description.contains(">") else {
            return description
        }
        let names = ["control": "Ctrl", "primary": "Ctrl"]
        return description[start...].prefix { $0 != " " }.split(whereSeparator: "<>".contains)
            .map { names[$0.lowercased()] ?? $0.prefix(1).uppercased() + $0.dropFirst() }.joined(
                separator: "+")
    }

    private static func quotedForShell(_ word: String) -> String {
        word.isAlphanumeric(or: "/._-=+")
            ? word : "'\(word.map { $0 == "'" ? #"'\''"# : String($0) }.joined())'"
    }

    private func ask(_ request: String, within seconds: Double) throws -> JSON {
        try Subprocess(.portal, request).startWithConnection().receive(within: seconds) ?? .null
    }
}

extension PickerShortcut.Status {
    package var canTurnOn: Bool { self == .off || self == .stopped }

    package func summary(on desktop: Desktop) -> String {
        switch self {
        case .off: "No shortcut opens the picker."
        case .on(keys: ""): "The shortcut has no keys. Choose them in \(desktop.portalShortcutSettings)."
        case .on(let keys): "\(keys) opens the picker."
        case .stopped: "The shortcut is on, but Fob is not listening for it."
        case .manual(let manual):
            "Fob cannot bind the picker's shortcut on this desktop. \(manual.instruction) \(manual.text)"
        }
    }
}
