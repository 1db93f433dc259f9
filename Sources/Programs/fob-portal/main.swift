import FobDBus
import FobLinux
import FobText
import Glibc

// Talks to the desktop portal, which refuses a process that it cannot inspect. This program can allow that, because
// it never has a vault's key.
//
//     fob-portal type        receives a token and then a text to type, from `KeystrokeSender`
//     fob-portal describe    reports the portals' versions, for the desktop diagnostics
//
// These are for `PickerShortcut`:
//
//     fob-portal bind-shortcut        binds the picker's shortcut, reports whether it could, and then listens for it
//     fob-portal keep-shortcut        does the same at login, where nobody reads a report
//     fob-portal describe-shortcut    reports whether there is a portal for it, and its keys
//     fob-portal stop-shortcut        ends the process that is listening

let parent = HelperConnection.toParent

func type() throws {
    guard let keyboard = RemoteKeyboard(), let request = parent.ask(["ready": true], within: 60) else {
        return
    }
    do {
        try parent.send(["token": keyboard.start(token: request["token"].string.nonBlank)])
    } catch {
        return try parent.send(["error": Failure(error).description])
    }
    // The code may wait for its time step, or for a touch of a key.
    guard let text = parent.receive(within: 3600)?["text"].string else { return }
    try parent.send(["typed": keyboard.type(text)])
}

func describe() throws {
    let portal = Portal()
    let versions = ["FileChooser", "Settings", "Screenshot", "RemoteDesktop"].map {
        JSON.Member($0, portal?.version(of: $0).map { .number(String($0)) } ?? .null)
    }
    try parent.send(.object(versions))
}

func listenForShortcut(isReporting: Bool) throws {
    // Leave the working directory, so that its disk can be unmounted. The vault's folder may be relative to it.
    if let home = Environment.current["FOB_HOME"] { setenv("FOB_HOME", Path(home).resolved.description, 1) }
    _ = chdir("/")
    let listener = ShortcutListener()
    let isBound = listener?.bind() ?? false
    if isReporting { try parent.send(["bound": isBound]) }
    if isBound { listener?.listen() }
}

func describeShortcut() throws {
    let portal = Portal()
    let keys = portal.flatMap { ShortcutListener.runningKeys(on: $0.bus) }
    try parent.send([
        "portal": portal?.version(of: "GlobalShortcuts") != nil, "listening": keys != nil, "keys": keys,
    ])
}

do {
    try ThisProcess.harden()
    try ThisProcess.whileInspectable {
        switch CommandLine.arguments.last {
        case "type": try type()
        case "bind-shortcut": try listenForShortcut(isReporting: true)
        case "keep-shortcut": try listenForShortcut(isReporting: false)
        case "describe-shortcut": try describeShortcut()
        case "stop-shortcut": ShortcutListener.stopRunning()
        default: try describe()
        }
    }
} catch {
    ThisProcess.exit(status: 1)
}
