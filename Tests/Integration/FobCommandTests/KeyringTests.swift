import FobLinux
import FobSession
import FobTestSupport
import FobText
import Foundation
import Testing

/// These tests use a real gnome-keyring on a private bus.
struct KeyringTests {
    let bus: PrivateBus
    let daemon: ChildProcess
    let user: User

    init() throws {
        bus = try PrivateBus()
        let user = try User(with: User.steady).with(["DBUS_SESSION_BUS_ADDRESS": bus.address])
        let daemon = try ChildProcess(
            ["gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"],
            environment: [
                "DBUS_SESSION_BUS_ADDRESS": bus.address, "XDG_RUNTIME_DIR": "\(user.scratch.path)",
            ], input: Array("login".utf8))
        try user.fob("config", "agent", "off")
        try eventually("the keyring: \(daemon.errors)") {
            try user.start(["config", "keyring", "on"]).wait().status == 0
        }
        self.daemon = daemon
        self.user = user
    }

    func storedKey() throws -> String {
        try run(["secret-tool", "lookup", "application", "fob"], environment: user.environment).text
    }

    @Test func loggingInIsEnoughUntilAnExplicitLock() throws {
        #expect(try user.typing.fob("code", "steady").text == "755224")
        #expect(try user.fob("status").text.contains("keyring"))
        try user.typing.fob("export", "--format", "json", status: 4)
        try user.fob("lock")
        try user.fob("code", "steady")
        for command in [["code", "steady"], ["status"], ["unlock"]] {
            #expect(try user.typing.start(command).wait().status == 4)
        }
        try user.fob("unlock")
        try user.typing.fob("code", "steady")
    }

    @Test func thePINStillVerifiesAfterTheKeyringHasUnlockedAgain() throws {
        func status() throws -> [String: Any] { try user.fob("status", "--json").json() }
        try user.fob("config", "agent", "on")
        try user.fob("unlock")
        try user.fob("pin", "set", input: "482916")
        try user.fob("config", "idle-timeout", "1")
        try eventually("the idle lock") { try status()["by"] as? String == "keyring" }
        try user.fob("config", "idle-timeout", "900")
        try user.typing.fob("code", "steady")
        #expect(try status()["pin"] as? Bool == true)
        try user.fob("lock")
        try eventually("the agent to end") { user.agent.socket.isAbsent }
    }

    @Test func theKeyringDoesNotVerifyTheUserOfAPasskey() throws {
        let flags = ["--origin", "https://example.org", "--yes"]
        let creation = """
            {"rp": {"name": ""}, "user": {"id": "AQ", "name": "me", "displayName": ""}, "challenge": "",
             "pubKeyCredParams": []}
            """
        for (verb, options) in [("create", creation), ("get", #"{"challenge": "", "allowCredentials": []}"#)]
        {
            let selection = #", "authenticatorSelection": {"residentKey": "required"}}"#
            let run = try user.typing.start(["passkey", verb] + flags, input: options.dropLast() + selection)
            let response = try JSON(parsing: run.wait().text)["response"]
            let data = try #require(Base64.decode(response["authenticatorData"].string))
            #expect(data[32] & 0b101 == 0b001, "present, and not verified")
        }
        let required = #"{"challenge": "", "userVerification": "required"}"#
        let refusal = try user.typing.start(["passkey", "get"] + flags, input: required).wait()
        #expect(refusal.status != 0 && refusal.text.isEmpty)
    }

    @Test func followsANewKeyAndForgetsItWhenTurnedOff() throws {
        let old = try storedKey()
        try user.fob("passwd", input: "another")
        #expect(old.count == 64)
        #expect(try storedKey() != old)
        #expect(try user.typing.fob("code", "steady").text == "755224")
        try user.typing.fob("config", "keyring", "off")
        #expect(try storedKey().isEmpty)
    }

    @Test(arguments: ["missing", "locked", "emptied", "hanging"])
    func fallsBackToThePassphrase(state: String) throws {
        switch state {
        case "missing":
            daemon.signal(SIGKILL)
            try eventually { !daemon.isRunning }
        case "locked":
            try output(
                of: "gdbus", "call", "--session", "--dest", "org.freedesktop.secrets", "--object-path",
                "/org/freedesktop/secrets", "--method",
                "org.freedesktop.Secret.Service.Lock",
                "[objectpath '/org/freedesktop/secrets/collection/login']", environment: user.environment)
        case "emptied":
            try output(of: "secret-tool", "clear", "application", "fob", environment: user.environment)
        default: daemon.signal(SIGSTOP)
        }
        try user.typing.fob("code", "steady", status: 4)
        #expect(try user.fob("code", "steady").text == "755224")
        if state == "emptied" { try user.typing.fob("code", "steady") }
    }

    @Test func asksForThePassphraseNowAndThen() throws {
        let state = user.home / "device.json"
        try state.overwrite(
            Array(state.text().replacing(/"reminder": "\d+"/, with: #""reminder": "1""#).utf8))
        #expect(try user.typing.fob("code", "steady").text == "755224", "a script is never asked")
        let terminal = try Tmux(user.typing)
        try terminal.enter(#"echo "[$(fob code steady) $(fob code steady)]""#)
        try terminal.answer("Passphrase (Enter to skip):", with: User.passphrase)
        try terminal.expect("[755224 755224]")
    }
}
