import FobLinux
import FobSSH
import FobTestSupport
import Foundation
import Testing

struct AskpassTests {
    private static let hotp = ["HOTP_COUNTER 1"]
    private static let vpn = User.vpn + "&counter=1"
    private static let question = "(me@127.0.0.1) Verification code: "

    private func user(with link: String, site: String = "127.0.0.1") throws -> User {
        let user = try User(with: link)
        try user.fob("edit", "me", "--site", site)
        return user
    }

    private func logIn(_ command: [String], as user: User) throws -> ProcessResult {
        try run(command, environment: user.environment)
    }

    private func shellLine(_ command: [String]) -> String {
        command.map { "\"\($0)\"" }.joined(separator: " ")
    }

    @Test func loginsAtTheSameTimeGetDifferentSteps() throws {
        // The window is wide, so that a busy machine does not make a code too old.
        let server = try SSHServer(settings: ["TOTP_AUTH", "DISALLOW_REUSE", "STEP_SIZE 2", "WINDOW_SIZE 61"])
        let user = try user(with: "otpauth://totp/Server:me?secret=\(User.secret)&period=2")
        let logins = try (0..<2).map { _ in try ChildProcess(server.command(), environment: user.environment)
        }
        for login in logins { #expect(try login.wait().output == "logged in", "\(login.errors)") }
        // The module fails a question that was open while another login succeeded, whatever the answer.
        let rejectionCount = server.rejectionCount
        #expect(rejectionCount <= 1)

        #expect(try logIn(server.command(), as: user).output == "logged in")
        #expect(server.rejectionCount == rejectionCount)
    }

    @Test func aJumpHostAndItsTargetEachGetTheirOwnAccountsCode() throws {
        let jump = try SSHServer(settings: Self.hotp)
        let target = try SSHServer(settings: ["TOTP_AUTH", "DISALLOW_REUSE"])
        let user = try User(with: Self.vpn, "otpauth://totp/Target:me?secret=\(User.secret)")
        try user.fob("edit", "vpn", "--site", "ssh://jump")
        try user.fob("edit", "target", "--site", "127.0.0.1")
        let login = try logIn(target.command(jump.proxyCommand(to: target, alias: "jump")), as: user)
        #expect(login.output == "logged in", "\(login.errors)")
        #expect(try user.fob("code", "vpn").text == "359152")
    }

    @Test func aServerThatNamesAnotherHostGetsNoCode() throws {
        let server = try SSHServer(settings: Self.hotp, question: "(me@bank.example) Verification code: ")
        let user = try user(with: Self.vpn, site: "bank.example")
        #expect(try logIn(server.command(), as: user).status == 255)
        #expect(try user.fob("code", "vpn").text == "287082")
    }

    @Test func afterARejectionOnlyTheUserAsksForAnotherCode() throws {
        let user = try user(with: Self.vpn)
        let server = try SSHServer(settings: ["HOTP_COUNTER 100"])
        let unattended = try logIn(server.command(), as: user)
        #expect(unattended.status == 255)
        #expect(unattended.errors.contains("did not accept"))
        #expect(try user.fob("code", "vpn").text == "359152")

        let terminal = try Tmux(user)
        try terminal.enter(shellLine(server.command("NumberOfPasswordPrompts=2")))
        try terminal.answer("Verification code:", with: "")
        try terminal.expect("Permission denied")
        #expect(try user.fob("code", "vpn").text == "254676")
    }

    @Test func theHostKeyAndThePasswordGoToTheUserAndALockedVaultAsks() throws {
        let server = try SSHServer(settings: Self.hotp, asksForPassword: true)
        let user = try user(with: Self.vpn)
        try user.fob("config", "agent", "off")
        let terminal = try Tmux(user.typing)
        try terminal.enter(shellLine(server.command(trustingHostKey: false)))
        try terminal.answer("(yes/no/[fingerprint])?", with: "yes")
        try terminal.answer("(me@127.0.0.1) Password:", with: SSHServer.password)
        try terminal.expect("Unlock Fob to give a code to 127.0.0.1.")
        try terminal.answer("Passphrase:", with: User.passphrase)
        try terminal.expect("logged in")
        #expect(!terminal.screen.contains("sesame"))
    }

    @Test func anUnlinkedHostsQuestionGoesToTheUser() throws {
        let server = try SSHServer(settings: Self.hotp)
        let terminal = try Tmux(user(with: Self.vpn))
        try terminal.enter(shellLine(server.command("HostKeyAlias=other")))
        try terminal.expect("No account has other among its sites.")
        try terminal.answer("(me@other) Verification code:", with: "287082")
        try terminal.expect("logged in")
    }

    @Test func onlyTheExactHostAndUserGetACode() throws {
        let user = try User(
            with: "otpauth://hotp/A:ann?secret=\(User.secret)",
            "otpauth://totp/B:bob@box?secret=JBSWY3DPEHPK3PXP&period=99999999999")
        for name in ["ann", "bob"] { try user.fob("edit", name, "--site", "example.org") }
        #expect(try user.fob("askpass", "(ann@Example.org) Verification code: ").text == "755224")
        #expect(try user.fob("askpass", "(bob@example.org) Verification code: ").text == "282760")
        for login in ["eve@example.org", "ann@a.example.org", "ann@example.org.test", "ann@org"] {
            #expect(try user.fob("askpass", "(\(login)) Verification code: ", status: 3).output.isEmpty)
        }
        let again = try user.fob("askpass", "(bob@example.org) Verification code: ", status: 1)
        #expect(again.errors.contains("has been used"))

        try user.fob("edit", "ann", "--site", "ssh://eve@example.org")
        #expect(try user.fob("askpass", "(eve@example.org) Verification code: ").text == "287082")
        try user.fob("rm", "ann", "--yes")
        try user.fob("rm", "bob", "--yes")
        try user.fob("askpass", "(ann@example.org) Verification code: ", status: 3)
    }

    @Test(arguments: [("ssh://example.org", "example.org"), ("example.org", "https://example.org/login")])
    func aWebLoginOnTheSameHostDoesNotAnswerForTheServer(serverSite: String, webSite: String) throws {
        let user = try User(
            with: "otpauth://totp/Web:me@example.com?secret=JBSWY3DPEHPK3PXP",
            "otpauth://hotp/Server:box?secret=\(User.secret)")
        try user.fob("edit", "web", "--site", webSite)
        try user.fob("edit", "server", "--site", serverSite)
        #expect(try user.fob("askpass", "(me@example.org) Verification code: ").text == "755224")
    }

    @Test func aClientThatIsNotKnownToNameTheServerGetsNoCode() throws {
        let user = try user(with: Self.vpn)
        let otherClient = try user.with(["SSH_ASKPASS": "fob-askpass"]).fob(
            "askpass", Self.question, status: 1)
        #expect(otherClient.errors.contains("OpenSSH 8.5"))

        // This stands in for an old ssh: a program of that name, whose version is not 8.5 or later.
        let ssh = user.scratch.path / "ssh"
        try output(of: "cp", "/usr/bin/timeout", "\(ssh)")
        let oldSSH = try user.start(["askpass", Self.question], under: ["\(ssh)", "100"]).wait()
        #expect(oldSSH.errors.contains("OpenSSH 8.5"))
        #expect(try user.fob("code", "vpn").text == "287082")
    }

    @Test(arguments: [("y", 0), ("", 1)])
    func aPermissionIsTheExitStatus(answer: String, status: Int) throws {
        let terminal = try Tmux(user(with: Self.vpn))
        try terminal.enter("SSH_ASKPASS_PROMPT=confirm fob-askpass '--yes'; echo status $?")
        try terminal.answer("[y/N]", with: answer)
        try terminal.expect("status \(status)")
    }

    @Test(arguments: [
        "Verification code: ", "(me@evil) (me@bank) Verification code: ",
        "(me@evil) \r(me@bank) Verification code: ",
        "(me@evil) \n(me@bank) Verification code: ", "(me@evil) \u{301}@bank) Verification code: ",
        "(me@bank) Verification code: @evil) ", "(me@bank) Password & verification code: ",
        "(me@bank/evil) Verification code: ", "(me@bank:1) Verification code: ", "(bank) Verification code: ",
        "(me@) Verification code: ", "(me@evil) Are you sure (yes/no)? ", "me@bank's password: ", "", "(",
        "() ",
    ])
    func anythingButTheExactQuestionIsASecretForTheUser(text: String) {
        #expect(SSHPrompt(text, environment: Environment { _ in nil }).kind == .secret)
    }

    @Test(arguments: [
        (
            "me@corp@Host.example", nil,
            SSHPrompt.Kind.verificationCode(.init(user: "me@corp", host: "host.example"))
        ),
        ("me@::1", nil, .verificationCode(.init(user: "me", host: "::1"))),
        ("me@host", "confirm", .permission), ("me@host", "none", .notice),
    ])
    func theKindComesFromThePrefixAndTheHint(login: String, hint: String?, kind: SSHPrompt.Kind) {
        #expect(
            SSHPrompt("(\(login)) Verification code: ", environment: Environment { _ in hint }).kind == kind)
    }

    @Test func aServerCannotPassForFobOnTheScreen() {
        let lines = SSHPrompt("(me@evil) Hi\rPassphrase:\u{1B}[2K", environment: Environment { _ in nil })
            .lines
        #expect(lines.map { $0.prefix(12) } == ["(me@evil) Hi", "(me@evil) Pa"])
        #expect(!lines.joined().contains("\u{1B}"))
    }

    @Test(arguments: [
        ("OpenSSH_8.4p1 Debian-5", false), ("OpenSSH_8.5p1, OpenSSL 1.1.1", true), ("OpenSSH_10.0p2", true),
        ("OpenSSH_7.9", false), ("OpenSSH_", false), ("Dropbear v2022.83", false), ("", false),
    ])
    func thePrefixCameWithOpenSSH85(version: String, writesPrefix: Bool) {
        #expect(SSHCaller.writesPrefix(version: version) == writesPrefix)
    }
}
