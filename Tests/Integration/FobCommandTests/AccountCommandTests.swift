import FobLinux
import FobTestSupport
import FobText
import Foundation
import Testing

struct AccountCommandTests {
    @Test func addsSetupKeysOfEveryType() throws {
        let user = try User(with: User.github)
        try user.fob(
            "add", "--issuer", "RFC", "--name", "x", "--digits", "8", "--period", "60",
            input: "gezd gnbv gy3t qojq gezd gnbv gy3t qojq\r\n")
        try user.fob("add", "--issuer", "Token", "--counter", "5", input: User.secret)
        try user.fob("add", "--issuer", "Steam", input: "Z3ZBVSU5ZE7PW3276QDB5KZKFAMT7Y4L")
        try user.fob("add", "--issuer", "Corp", "--type", "motp", input: "e3152afee62599c8\n1234\n")
        try user.fob(
            "add", "otpauth://yaotp/Yandex:me?secret=6SB2IKNM6OBZPAVBVTOHDKS4FAAAAAAADFUTQMBTRY",
            input: "5239\n")
        #expect(try user.fob("code", "rfc", "--at", "119").text == "94287082")
        #expect(try user.fob("code", "token").text == "254676")
        #expect(try user.fob("code", "steam", "--at", "1616374841").text == "2F9J5")
        #expect(try user.fob("code", "corp", "--at", "165892298").text == "e7d8b6")
        #expect(try user.fob("code", "yandex", "--at", "1641559648").text == "umozdicq")

        let copy = try User(with: user.fob("export", "--format", "uris").output)
        #expect(try copy.exported() == user.exported())
    }

    @Test func accountsAreDuplicatesBySecretAndNotByName() throws {
        let user = try User(with: User.github)
        #expect(
            try user.fob("add", "otpauth://totp/Other?secret=jbswy3dpehpk3pxp").text
                == "Already there as GitHub (me)")
        #expect(
            try user.fob("add", "otpauth://totp/GitHub:me?secret=\(User.secret)").errors.contains(
                "both are kept"))
        #expect(try user.exported().map { $0["secret"] } == ["JBSWY3DPEHPK3PXP", User.secret])
    }

    @Test func addingWarnsAboutConflictsAndShortSecrets() throws {
        let user = try User(with: User.vpn)
        #expect(try user.fob("add", User.vpn + "&counter=500").errors.contains("stay as they were"))
        #expect(try user.listed("counter") == ["0"])
        #expect(
            try user.fob("add", User.steady).errors.contains(
                "already there as VPN (me), with other parameters"))
        #expect(try user.fob("add", "--name", "x", input: "Your key is").errors.contains("unusually short"))
        try user.fob("add", "\(User.github)&issuer=X otpauth://totp/Y?secret=AAAA", status: 1)
    }

    @Test func removingAnAccountDoesNotPassItsNameToAnother() throws {
        let user = try User(with: User.github, "otpauth://totp/GitHub Enterprise:me?secret=\(User.secret)")
        try user.fob("rm", "github")
        try user.fob("code", "github", status: 3)
        try user.fob("code", "git")
    }

    @Test func theFirstAddOffersToCreateAVault() throws {
        let user = try User()
        #expect(try user.fob("add", User.github, status: 1).errors.contains("fob init"))
        #expect(user.home.isAbsent)
        let result: [String: Any] = try user.fob("add", User.github, "--yes", "--json").json()
        #expect((result["recovery_code"] as? String)?.count == 39)
        #expect(try user.listed() == ["GitHub"])
    }

    @Test func aCommandThatFailsAfterCreatingTheVaultStillGivesItsRecoveryCode() throws {
        let user = try User()
        let file = try user.scratch.file("not a folder", "")
        let result: [String: String] = try user.fob("sync", "setup", "\(file)", "--yes", "--json", status: 1)
            .json()
        try user.fob("recover", input: #require(result["recovery_code"]))
    }

    @Test func badInputGivesAOneLineErrorAndChangesNothing() throws {
        let user = try User(with: User.github)
        let before = try user.vault.bytes()
        let cases: [([String], input: String, status: Int32, cause: String)] = [
            (["add", "otpauth://totp/a?secret=ABCD1EFG"], "", 1, "Character 5 ('1') is not base32"),
            (["add", "https://example.com"], "", 1, "It is a web link."),
            (
                ["add", "-"], "\(User.vpn)\n\notpauth://totp/a?secret=AB&digits=3", 1,
                "Line 3 cannot be used. The number of digits"
            ),
            (["add", "-"], "", 1, "No link"),
            (["add", "-"], String(repeating: User.vpn + "\n", count: 20_001), 1, "at most 20,000"),
            (["add"], "", 2, "Give an otpauth link"),
            (["add", "--name", "a"], "AAAA\nBBBB", 1, "several lines"),
            (["add", "--name", "a", "--type", "steam", "--digits", "6"], "AAAA", 2, "does not apply"),
            (["add", "--name", "a", "--algorithm", "md5"], "AAAA", 2, "SHA1, SHA256 or SHA512"),
            (["add", "--name", String(repeating: "n", count: 2000)], "AAAA", 1, "name is longer"),
            (["add", User.vpn, "--digits", "8"], "", 2, "a link has its own"),
            (["edit", "github"], "", 2, "Say what to change"),
            (["edit", "github", "--period", "0"], "", 2, "The period must be"),
            (["code", "github", "--at", "1700000000000"], "", 2, "Unix seconds or ISO 8601"),
            (["code", "github", "--next", "--previous"], "", 2, "cannot be used together"),
            (["config", "sort", "random"], "", 2, "manual, name or recent"),
            (
                ["export", "--format", "json", "--output", "\(user.vault)", "--yes"], "", 1,
                "belongs to the vault"
            ),
            (["init"], "", 1, "already a vault"),
            (["purge", "github", "--yes"], "", 3, "not in the trash"),
        ]
        for (arguments, input, status, cause) in cases {
            let outcome = try user.start(arguments, input: input).wait()
            #expect(outcome.status == status, "\(arguments)")
            #expect(outcome.output.isEmpty, "\(arguments)")
            #expect(outcome.errors.contains(cause), "\(outcome.errors)")
            #expect(outcome.errors.count { $0 == "\n" } == 1, "\(outcome.errors)")
        }
        #expect(try user.vault.bytes() == before)
    }

    @Test func showPrintsWhatEditChanged() throws {
        let user = try User(with: User.github)
        try user.fob(
            "edit", "github", "--name", "work", "--tag", "a", "--tag", "B", "--favorite", "--note", "-",
            input: "one\r\ntwo\r\n")
        try user.fob("edit", "work", "--untag", "b", "--digits", "8")
        let shown: [String: Any] = try user.fob("show", "github", "--json").json()
        #expect(shown["note"] as? String == "one\ntwo")
        #expect(shown["tags"] as? [String] == ["a"])
        #expect(shown["digits"] as? Int == 8)
        #expect(shown["secret"] == nil)
        #expect(try !user.fob("show", "github").output.contains("JBSW"))
        #expect(try !user.fob("code", "github", "--json").output.contains("one"))
        #expect(try !user.fob("list", "--json").output.contains("one"))
        #expect(try user.fob("show", "github", "--secret").text == "JBSWY3DPEHPK3PXP")
        #expect(
            try user.fob("show", "github", "--uri").text.hasPrefix("otpauth://totp/GitHub:work?secret=JBSW"))
    }

    @Test func ordersAccounts() throws {
        let user = try User(with: User.github, User.vpn, User.steady)
        try user.fob("reorder", "steady")
        try user.fob("reorder", "github", "--after", "vpn")
        try user.fob("reorder", "steady", "--to", "2")
        #expect(try user.listed() == ["VPN", "Steady", "GitHub"])
        try user.fob("config", "sort", "name")
        try user.fob("edit", "steady", "--favorite")
        #expect(try user.listed() == ["Steady", "GitHub", "VPN"])
        #expect(try user.fob("config", "sort", "--reset").text == "manual")
    }

    @Test func aRemovedAccountStaysInTheTrashUntilItIsPurged() throws {
        let user = try User(with: User.github, User.vpn)
        try user.fob("rm", "github")
        #expect(try user.fob("code", "github", status: 3).errors.contains("Run 'fob restore "))
        try user.fob("restore", "github")
        try user.fob("rm", "vpn")
        #expect(try user.fob("purge", status: 1).errors.contains("--yes"))
        #expect(try user.fob("trash").output.contains("VPN"))
        try user.fob("purge", "--yes")
        #expect(try user.fob("trash", "--json").text == "[]")
        #expect(try user.listed() == ["GitHub"])
    }

    @Test func restoringACounterBasedAccountSaysHowToSkipAKeysCodes() throws {
        let user = try User(with: User.github, User.vpn)
        try user.fob("rm", "github")
        try user.fob("rm", "vpn")
        #expect(try !user.fob("restore", "github").errors.contains("counter-based"))
        #expect(try user.fob("restore", "vpn", "--all", "--yes").errors.contains("counter-based"))
        try user.fob("rm", "vpn")
        let warning = try user.fob("restore", "vpn").errors
        let id = try #require(warning.firstMatch(of: /'fob verify (\w+) CODE'/)).1
        // These are the codes for the counters 3 and 4 (RFC 4226, appendix D).
        try user.fob("verify", String(id), "969429")
        #expect(try user.fob("code", "vpn").text == "338314")
    }

    @Test func exportsToAPrivateFileAndAsksBeforeReplacingOne() throws {
        let user = try User(with: User.github, User.vpn)
        let file = try user.scratch.file("export.txt", "precious")
        try user.fob("export", "vpn", "--format", "uris", "--output", "\(file)", status: 1)
        #expect(try file.text() == "precious")
        #expect(
            try user.fob("export", "vpn", "--format", "uris", "-o", "\(file)", "-y").errors.contains(
                "not encrypted"))
        #expect(try file.text() == "\(User.vpn)&issuer=VPN&algorithm=SHA1&digits=6&counter=0\n")
        #expect(file.permissions == 0o600)
        #expect(try user.fob("export", "--format", "json", "--since", "9000-01-01").text == "[]")
    }

    @Test func controlCharactersInNamesAreEscaped() throws {
        let user = try User()
        var shown = try user.fob(
            "add", "-y", "otpauth://totp/evil%1B%5D0;x%07:%E2%80%AEa%0Ab?secret=AAAA", "--note", "\u{9B}2J",
            "--tag", "\u{1B}c"
        ).output
        shown += try user.fob("add", "otpauth://totp/evil%0D?secret=BBBB&issuer=evil%1Bc").output
        shown +=
            try user.fob("code", "evi", status: 3).errors + user.fob("list").output
            + user.fob("list", "--json").output
        shown += try user.fob("show", "0;x").output + user.fob("rm", "0;x").output + user.fob("trash").output
        #expect(shown.contains(#"evil\u{1b}]0;x\u{7}"#))
        #expect(!shown.unicodeScalars.contains { $0.isControlOrFormat && $0 != "\n" })
    }

    @Test func aTagTellsAccountsOfTheSameNameApart() throws {
        let user = try User(with: User.github)
        try user.fob("add", "otpauth://totp/GitHub:me?secret=\(User.secret)", "--tag", "Work")
        #expect(try user.fob("code", "github", status: 3).errors.contains("GitHub (me) #Work"))
        try user.fob("add", "otpauth://totp/Work:me?secret=AAAAAAAAAAAAAAAA")
        #expect(try user.fob("code", "#work", "--at", "59").text == "287082")
    }
}
