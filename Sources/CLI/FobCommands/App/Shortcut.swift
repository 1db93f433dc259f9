import FobCommandLine
import FobLauncher
import FobLinux
import FobTerminal
import FobText

extension CommandHandler {
    static let shortcut = CommandHandler(
        Command(
            "shortcut", summary: "Show the keyboard shortcut that opens 'fob pick'",
            details: "On a desktop without the GlobalShortcuts portal, this says what to set instead.")
    ) { try $0.printShortcutStatus() }

    static let shortcutOn = CommandHandler(
        Command("shortcut on", summary: "Have the desktop bind the shortcut, now and at each login")
    ) { context in
        let shortcut = PickerShortcut(context.environment)
        let status = try shortcut.status()
        if case .manual = status {
            throw Failure(
                "This desktop does not let Fob bind a shortcut.",
                advice: status.commandLineText(on: shortcut.desktop))
        }
        try shortcut.turnOn()
        try context.printShortcutStatus()
    }

    static let shortcutOff = CommandHandler(Command("shortcut off", summary: "Turn the shortcut off")) {
        context in
        try PickerShortcut(context.environment).turnOff()
        try context.printResult(["The shortcut is off."], json: ["on": false, "keys": JSON.null])
    }
}

extension PickerShortcut.Status {
    func commandLineText(on desktop: Desktop) -> String {
        switch self {
        case .off: "No shortcut opens the picker. Run 'fob shortcut on' to add one."
        case .on(keys: ""): "The shortcut has no keys. Choose them in \(desktop.portalShortcutSettings)."
        case .on(let keys): "\(keys) opens the picker."
        case .stopped: "The shortcut is on, but Fob is not listening for it. Run 'fob shortcut on'."
        case .manual(let manual): "\(manual.instruction) \(manual.text)"
        }
    }
}

extension Context {
    fileprivate func printShortcutStatus() throws {
        let shortcut = PickerShortcut(environment)
        let status = try shortcut.status()
        let keys: String? = if case .on(let keys) = status { keys } else { nil }
        try printResult(
            [StyledLine(status.commandLineText(on: shortcut.desktop))],
            json: ["on": keys != nil, "keys": keys])
    }
}
