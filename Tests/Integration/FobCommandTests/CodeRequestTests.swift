import FobLinux
import FobOTP
import FobTestSupport
import Foundation
import Testing

/// Other apps' requests for codes, through `fob open`.
struct CodeRequestTests {
    let user: User
    let request =
        "fob://x-callback-url/fetch-code?client_id=0F8FAD5B-D9CB-469F-A165-70867728950E&client_app=%3Cb%3EVPN"
        + "&x-success=vpn%3A%2F%2Fdone%3Fa%3D%24(b)&x-error=vpn%3A%2F%2Ferror&x-cancel=vpn%3A%2F%2Fcancel"

    init() throws {
        let user = try User(with: User.steady, User.vpn)
        self.user = user.with(["XDG_DATA_HOME": "\(user.scratch.path)/data", "XDG_DATA_DIRS": "/nonexistent"])
    }

    /// Approves the first request, and returns a later request that has the client secret.
    func approve(_ query: String) throws -> String {
        let reply: [String: String] = try user.fob(
            "open", "-", "--print", "--json", "--approve", query, input: request
        ).json()
        return try request + "&client_secret=" + #require(reply["client_secret"])
    }

    @Test func aScriptGetsCodesUntilItIsRevoked() throws {
        let unapproved = try user.fob(
            "open", request + "&approve=steady&--approve=steady", "--print", "--yes", status: 1)
        #expect(unapproved.text.hasPrefix("vpn://error?errorCode=1&errorMessage="))
        try user.fob("open", request, "--print", "--approve", "nothing", status: 3)
        let laterRequest = try approve("vpn")
        #expect(
            try user.fob("open", "-", "--print", input: "\u{FEFF}\(laterRequest)\r\n").text
                == "vpn://done?a=$(b)&code=287082")
        #expect(
            try user.typing.fob("open", "-", "--print", input: laterRequest, status: 4).text.hasPrefix(
                "vpn://error?errorCode=8&"))
        #expect(
            try user.fob("open", laterRequest + "x", "--print", "--approve", "vpn", status: 1).output
                == unapproved.output)

        let grant = try #require(textual(user.fob("clients", "--json").json()).first)
        #expect(
            ["app", "account", "destination", "uses"].map { grant[$0] } == [
                "<b>VPN", "VPN (me)", "vpn://done", "2",
            ])
        let id = try String(user.fob("clients").text.prefix(8))
        try user.fob("clients", "revoke", id)
        try user.fob("clients", "revoke", id, status: 3)
        let revoked = try user.fob("open", laterRequest, "--print", status: 1)
        #expect(revoked.output == unapproved.output)
        #expect(revoked.errors == unapproved.errors)
        #expect(
            try user.fob("open", request + "&client_app=a", "--print", "--approve", "vpn", status: 1).output
                .isEmpty)
    }

    @Test func repliesGoOnlyToTheApprovedHandler() throws {
        #expect(
            try user.fob("open", request, "--approve", "steady", status: 1).errors.contains(
                "No app here opens vpn:"))
        let log = try user.scratch.file("replies", "")
        let recorder = try user.scratch.file("record", #"echo "$1$FOB_PASSPHRASE_FILE$(cat)" >>\#(log)"#)
        func register(_ shell: String) throws {
            let entry =
                "[Desktop Entry]\nType=Application\nName=VPN\nExec=\(shell) \(recorder) %u\nMimeType=x-scheme-handler/vpn;\n"
            try output(
                of: "update-desktop-database",
                "\(user.scratch.file("data/applications/vpn.desktop", entry).parent)")
        }
        try register("sh")
        let laterRequest = try approve("steady")
        try user.fob("open", laterRequest + "x", status: 1)
        try register("bash")
        try user.fob("open", laterRequest, status: 1)
        try register("sh")
        #expect(try user.fob("open", laterRequest).output.isEmpty)
        try eventually { try log.text().contains("code=") }
        #expect(try log.text() == "vpn://done?a=$(b)&code=755224\n")
    }

    @Test func aTerminalAsksAndIgnoresWhatWasTypedAhead() throws {
        try user.fob("config", "agent", "off")
        let terminal = try Tmux(user.typing)
        let file = try user.scratch.file("request", request + "&client_detail=hush")
        try terminal.enter(#"fob open "$(cat \#(file))" --print"#)
        try terminal.expect("Unlock? [y/N]")
        #expect(terminal.screen.contains("<b>VPN"))
        #expect(terminal.screen.contains("vpn://done"))
        #expect(!terminal.screen.contains("Passphrase"))
        let arguments = try Path("/proc/\(#require(try terminal.foregroundProcess()))/cmdline").open()
            .readAll(limit: 4096).revealText()
        #expect(arguments.contains("--print"))
        #expect(!arguments.contains("hush"))
        try terminal.enter("y")
        try terminal.answer("Passphrase:", with: User.passphrase + "\n2\ny")
        try terminal.answer("Enter to cancel:", with: "stea")
        try terminal.answer("Allow: Steady (me)? [y/N]", with: "y")
        try terminal.expect("vpn://done?a=$(b)&code=755224&client_secret=")

        try terminal.enter("clear; fob open - --print <\(file)")
        try terminal.answer("Unlock? [y/N]", with: "")
        try terminal.expect("vpn://cancel")
    }
}
