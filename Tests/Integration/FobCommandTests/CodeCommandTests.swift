import FobLinux
import FobTestSupport
import Foundation
import Testing

struct CodeCommandTests {
    func oathtool(at time: UInt64) throws -> String {
        try output(of: "oathtool", "--totp", "-b", "-N@\(time)", "JBSWY3DPEHPK3PXP")
    }

    @Test func printsTheSameCodeAsOathtool() throws {
        let user = try User(with: User.github)
        let start = WallClock.system.now
        let outcome = try user.fob("code", "github")
        let end = WallClock.system.now
        #expect(try (start...end).map { try oathtool(at: $0) + "\n" }.contains(outcome.output))
        #expect(outcome.errors.isEmpty)
        #expect(
            try user.fob("code", "git", "--at", "1700000000", "--next").text == oathtool(at: 1_700_000_030))
        #expect(
            try user.fob("code", "--previous", "--at=2023-11-14T22:13:20Z", "git").text
                == oathtool(at: 1_699_999_970))
        #expect(
            try user.with(["TZ": "Asia/Tokyo"]).fob("code", "git", "--at", "2023-11-15T07:13:20").text
                == oathtool(at: 1_700_000_000))
    }

    @Test func obeysTheSystemsOpenSSLConfiguration() throws {
        let user = try User(with: User.github)
        let configuration = user.home / "openssl.cnf"
        let policy = "openssl_conf = a\n[a]\nalg_section = b\n[b]\ndefault_properties = provider=none\n"
        try policy.write(toFile: configuration.description, atomically: false, encoding: .utf8)
        let outcome = try user.with(["OPENSSL_CONF": configuration.description]).fob(
            "code", "github", status: 1)
        #expect(outcome.output.isEmpty)
        #expect(outcome.errors.contains("OpenSSL refused to compute SHA1"))
    }

    /// `fob code` has a shorter way through the parser than its alias does.
    @Test func codeAnswersAsItsAliasDoes() throws {
        let user = try User(with: User.github)
        let cases: [([String], Int32)] = [
            (["--help"], 0), (["--version"], 0), (["git", "--at=59", "--json"], 0), (["--cpy", "git"], 2),
            (["git", "--fresh"], 2), ([], 2), (["nothing"], 3),
        ]
        for (arguments, status) in cases {
            let code = try user.start(["code"] + arguments).wait()
            let alias = try user.start(["get"] + arguments).wait()
            #expect(code.status == status)
            #expect((code.output, code.errors) == (alias.output, alias.errors))
        }
    }

    @Test func listPrintsTheDocumentedFields() throws {
        let user = try User(with: User.github, User.vpn)
        let rows: [[String: Any]] = try user.fob("list", "--at", "1700000000", "--json").json()
        let first = textual(rows)[0].filter {
            ["issuer", "name", "type", "digits", "code", "expires_at"].contains($0.key)
        }
        #expect(
            try first == [
                "issuer": "GitHub", "name": "me", "type": "totp", "digits": "6",
                "code": oathtool(at: 1_700_000_000), "expires_at": "1700000010",
            ])
        #expect(rows[1]["code"] is NSNull)
        #expect(rows[1]["expires_at"] is NSNull)
        #expect(try user.fob().output.split(separator: "\n").map { $0.contains("GitHub") } == [true, false])
        #expect(try user.fob("list", "nothing", "--json", status: 3).text == "[]")
    }

    @Test func onlyGettingACodeAdvancesACounter() throws {
        let user = try User(with: User.vpn)
        #expect(try user.fob("code", "vpn").text == "755224")
        try user.fob("list")
        try user.fob("show", "vpn")
        try user.fob("code", "vpn", "--next", status: 2)
        try user.fob("code", "vpn", "--copy", status: 1)
        #expect(try user.fob("code", "vpn").text == "287082")
    }

    @Test func aQueryMustMatchExactlyOneAccount() throws {
        let user = try User(with: User.github, "otpauth://totp/GitLab:me?secret=\(User.secret)")
        let outcome = try user.fob("code", "git", status: 3)
        #expect(outcome.output.isEmpty)
        #expect(outcome.errors.contains("GitHub (me)"))
        #expect(outcome.errors.contains("GitLab (me)"))
        try user.fob("code", "bank", status: 3)
        try user.fob("code", " ", status: 2)
        #expect(try user.fob("code", user.listed("id")[1], "--at", "59").text == "287082")
    }

    @Test func waitsForAFreshCode() throws {
        let user = try User(with: User.github + "&period=3")
        let start = WallClock.system.preciseNow
        let code: [String: Any] = try user.fob("code", "github", "--fresh", "3", "--json").json()
        #expect(try Double(#require(code["expires_at"] as? Int)) - start >= 2)
        try user.fob("code", "github", "--fresh", "4", status: 2)
    }

    @Test func verifyMeasuresClockDrift() throws {
        let user = try User(with: User.github)
        let ahead = try oathtool(at: 1_700_000_120)
        #expect(
            try user.fob(
                "verify", "github", String(ahead.prefix(3)), String(ahead.suffix(3)), "--at", "1700000000"
            ).text.contains("your clock is 2 min slow"))
        #expect(
            try user.fob("verify", "github", oathtool(at: 1_699_996_400), "--at", "1700000000").text.contains(
                "1 h fast"))
        #expect(
            try user.fob("verify", "github", "000000", "--at", "1700000000", status: 1).errors.contains(
                "no such code"))
    }

    @Test func verifyDetectsAWrongAlgorithm() throws {
        let code = try output(of: "oathtool", "--totp=SHA256", "-b", "-N@1700000000", "JBSWY3DPEHPK3PXP")
        #expect(
            try User(with: User.github).fob("verify", "github", code, "--at", "1700000000", status: 1).errors
                .contains("SHA256"))
    }

    @Test func verifyResynchronizesACounter() throws {
        let user = try User(with: User.vpn)
        try user.fob("verify", "vpn", "254676")
        try user.fob("verify", "vpn", "287082")
        try user.fob("verify", "vpn", output(of: "oathtool", "-b", "-c500", User.secret), status: 1)
        #expect(try user.fob("code", "vpn").text == "287922")
    }

    @Test func isLockedWithoutTheRightPassphrase() throws {
        let user = try User(with: User.github)
        #expect(try user.typing.fob("code", "github", status: 4).errors.contains("no terminal"))
        #expect(
            try user.with(passphrase: "wrong").fob("code", "github", status: 4).errors.contains(
                "Wrong passphrase"))
        try user.with(passphrase: "\u{FEFF}\(User.passphrase)\r\nmore").fob("code", "github")
    }

    @Test func theDemoLeavesNothingBehind() throws {
        let user = try User()
        #expect(try user.fob("demo").output.contains("GitHub"))
        #expect(try user.scratch.path.children().map(\.name) == ["passphrase"])
    }
}
