import FobCommandLine
import FobDoctor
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
            throw Failure(Message(status.summary(on: shortcut.desktop)))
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

extension Context {
    fileprivate func printShortcutStatus() throws {
        let shortcut = PickerShortcut(environment)
        let status = try shortcut.status()
        let advice = status.canTurnOn ? " \(DoctorRemedy.turnOnShortcut.commandLineAdvice)" : ""
        let keys: String? = if case .on(let keys) = status { keys } else { nil }
        try printResult(
            [StyledLine(status.summary(on: shortcut.desktop) + advice)],
            json: ["on": keys != nil, "keys": keys])
    }
}
