import FobDBus
import FobLinux
import FobText

// Talks to the desktop portal, which refuses a process that it cannot inspect. This program can allow that, because
// it never has a vault's key.
//
//     fob-portal type        receives a token and then a text to type, from `KeystrokeSender`
//     fob-portal describe    reports the portals' versions, for the desktop diagnostics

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

do {
    try ThisProcess.harden()
    try ThisProcess.whileInspectable(CommandLine.arguments.last == "type" ? type : describe)
} catch {
    ThisProcess.exit(status: 1)
}
