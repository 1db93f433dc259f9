import FobLinux
import FobLucky
import FobOTP
import FobTestSupport
import FobText
import Foundation
import Testing

/// An account whose code is of a rare kind at one step.
struct LuckyAccount {
    let link: String
    let code: String

    /// With the default period, that step lasts from 1970 until long after any test.
    init(_ issuer: String = "Lucky", period: UInt64 = 99_999_999_999, step: UInt64 = 0) throws {
        for number in 0... {
            let generator = try Generator.totp(secret: Secret("\(issuer) \(number)".utf8), period: period)
            let code = try generator.code(forStep: step)
            guard Set(code).count == 2, PatternKind(of: code)?.name == "quints" else { continue }
            link = OTPAuthURI(issuer: issuer, name: "me", generator: generator).reveal()
            self.code = code
            return
        }
        throw Failure("There is no such account")
    }
}

extension User {
    /// The kind, code and issuer of each collected code.
    func caught() throws -> [String] {
        try fob("collection", "--json").json(as: [[String: Any]].self).flatMap { page in
            (page["caught"] as? [[String: Any]] ?? []).map {
                "\(page["kind"] ?? "") \($0["code"] ?? "") \($0["issuer"] ?? "")"
            }
        }
    }
}

struct LuckyCommandTests {
    @Test func theForecastAgreesWithOathtool() throws {
        let user = try User(with: User.github, User.vpn)
        let hits: [[String: Any]] = try user.fob(
            "lucky", "--from", "1700000000", "--steps", "3000", "--kind", "all", "--limit", "0", "--json"
        ).json()
        let codes = try output(
            of: "oathtool", "--totp", "-b", "-N", "@1700000000", "-w", "2999", "JBSWY3DPEHPK3PXP"
        ).split(separator: "\n")
        let expected = codes.enumerated().compactMap { step, code in
            PatternKind(of: String(code)).map { "\(1_699_999_980 + 30 * step) \(code) \($0.name) GitHub me" }
        }
        #expect(
            hits.map { hit in
                ["time", "code", "kind", "issuer", "name"].map { "\(hit[$0] ?? "")" }.joined(separator: " ")
            } == expected)
        #expect(hits.count > 80)

        let totals: [String: Int] = try user.fob(
            "lucky", "--from", "1700000000", "--steps", "3000", "--kind", "common", "--count", "--json"
        ).json()
        #expect(totals.count == 6)
        #expect(totals["trips"] == expected.count { $0.contains("trips") })
        let text = try user.fob("lucky", "git", "--from", "1700000000").text.split(separator: "\n")
        #expect(text.count == 10)
        #expect(text[0].hasPrefix("2023-11-15 05:22:30"))
        #expect(text[0].contains(#/ago +747 474 +repeated-twos +1 in 11,111 +GitHub \(me\)$/#))
        #expect(try user.fob("lucky", "--kind", "pi", "--limit", "1").text.contains("314 159"))
        #expect(try user.fob("lucky", "--kind", "repeated-fours", "--json").text == "[]")
    }

    @Test func badOptionsAreUsageErrors() throws {
        let user = try User(with: User.github)
        for (arguments, words) in [
            (["--kind", "palindrom"], "Did you mean palindrome?"), (["--kind", ""], "no such kind"),
            (["--steps", "0"], "from 1 to"),
            (["--steps", "99999999999999999999"], "from 1 to"), (["--steps", "9000000000"], "year 9999"),
            (["--limit", "-1"], "from 0"),
            (["--threads", "0"], "from 1"), (["--from", "soon"], "ISO 8601"),
            (["--kernel", "neon"], "baseline"),
        ] {
            let outcome = try user.start(["lucky"] + arguments).wait()
            #expect(outcome.status == 2, "\(arguments): \(outcome.errors)")
            #expect(outcome.errors.contains(words), "\(arguments): \(outcome.errors)")
            #expect(outcome.output.isEmpty, "\(arguments): \(outcome.errors)")
        }
        try user.fob("lucky", "nobody", status: 3)
    }

    @Test func choosingKindsChangesWhatIsForecast() throws {
        let user = try User(with: User.github)
        try user.fob("kinds", "off", "all")
        #expect(try user.fob("lucky", status: 1).errors.contains("No kind is chosen"))
        try user.fob("kinds", "on", "round", "trips")
        try user.fob("kinds", "off", "rare")
        let totals: [String: Int] = try user.fob("lucky", "--count", "--json").json()
        #expect(totals.keys.sorted() == ["hundred-thousands", "trips", "units"])
        #expect(
            try user.fob("kinds", "--by", "family").text.contains(#/Round\n  on +units +000007 +39 days/#))
        #expect(try user.fob("kinds", "reset", "all").text == "23 of 29 kinds are chosen.")
    }

    @Test func gettingALuckyCodeCollectsItWithoutChangingTheOutput() throws {
        let lucky = try LuckyAccount()
        let user = try User(with: lucky.link, User.github)
        let past = try user.fob("code", "github", "--at", "1700025750")
        #expect(past.output == "747474\n")
        #expect(past.errors.contains("repeated-twos"))
        #expect(try user.caught() == [])

        // With a folder in place of the lock file, every write fails.
        try (user.home / "vault.lock").remove()
        try (user.home / "vault.lock").makeFolder()
        let failed = try user.fob("code", "lucky")
        #expect(failed.text == lucky.code)
        #expect(failed.errors.contains("collection was not updated"))
        try (user.home / "vault.lock").removeTree()

        let current = try user.fob("code", "lucky")
        #expect(current.output == lucky.code + "\n")
        #expect(current.errors.isEmpty)
        #expect(try user.caught() == ["quints \(lucky.code) Lucky"])
        #expect(try user.fob("collection").text.hasPrefix("1 of 29 kinds collected"))
    }

    @Test func theTerminalMarksALuckyCode() throws {
        let lucky = try LuckyAccount()
        let user = try User(with: lucky.link)
        let terminal = try Tmux(user)
        try terminal.enter("fob")
        try terminal.expect("✦ quints")
        try terminal.press("Tab")
        try terminal.expectGone("✦")
        try terminal.press("Tab", "Enter")
        try eventually { try user.caught().count == 1 }
        try terminal.press("Escape")
        try terminal.answer("#", with: "fob code lucky")
        try terminal.expect("\(lucky.code)\n✦ High five! quints, 1 in 6,173.")
        try terminal.enter("fob lucky --kind pi --count --from 0 --steps 1; echo status $?")
        try terminal.expect("status 0")
    }

    @Test func linksCollectOnlyRealCodesAndAddOnlyOnRequest() throws {
        let lucky = try LuckyAccount()
        let user = try User(with: lucky.link)
        try user.fob("open", "checkem://777777", status: 1)
        try user.fob("open", "https://example.com", status: 2)
        #expect(try user.fob("open", "-", input: "checkem://\(lucky.code)\n").text.contains("Collected"))
        #expect(try user.fob("open", "fob://collect/\(lucky.code)").text.hasPrefix("Already"))
        #expect(try user.caught() == ["quints \(lucky.code) Lucky"])
        try user.fob("open", User.github, status: 1)
        #expect(try user.listed() == ["Lucky"])
        try user.fob("open", User.github, "--yes")
        #expect(try user.listed() == ["Lucky", "GitHub"])
    }
}
