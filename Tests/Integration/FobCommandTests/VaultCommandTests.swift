import FobLinux
import FobOTP
import FobTestSupport
import FobVault
import Foundation
import Testing

struct VaultCommandTests {
    let reader = "\(repository)/tools/read_vault.py"

    @Test(arguments: ["UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "WINDOWS-1252"], ["", "\r\n", "\rmore"])
    func aPassphraseFileOpensTheVaultInFobAndInTheReader(encoding: String, ending: String) throws {
        let user = try User(with: User.github)
        try user.fob("passwd", input: "café – 5 € each")
        let text = try user.scratch.file("text", "café – 5 € each" + ending)
        let file = user.scratch.path / "saved"
        try output(of: "iconv", "-f", "UTF-8", "-t", encoding, "-o", "\(file)", "\(text)")
        #expect(try user.with(["FOB_PASSPHRASE_FILE": "\(file)"]).listed() == ["GitHub"])
        #expect(
            try ChildProcess([reader, "\(user.vault)"], input: file.bytes()).wait().output.contains("GitHub"))
    }

    /// The files have a UTF-8 byte-order mark, an odd last byte, a lone surrogate and an unassigned
    /// Windows-1252 byte.
    @Test(
        arguments: [
            ([0xEF, 0xBB, 0xBF, 0x61, 0x62, 0x0A, 0xFF], "ab"),
            ([0xFF, 0xFE, 0x61, 0x00, 0x62, 0x00, 0x63], "ab"),
            ([0xFE, 0xFF, 0x00, 0x61, 0xD8, 0x00, 0x00, 0x62], "a\u{FFFD}b"),
            ([0x61, 0x81, 0x80], "a\u{81}€"),
        ] as [([UInt8], String)])
    func aMalformedPassphraseFileIsDecodedAlikeByFobAndTheReader(bytes: [UInt8], passphrase: String) throws {
        let user = try User(with: User.github)
        try user.fob("passwd", input: passphrase)
        let file = try user.scratch.file("saved", bytes: bytes)
        #expect(try user.with(["FOB_PASSPHRASE_FILE": "\(file)"]).listed() == ["GitHub"])
        #expect(try ChildProcess([reader, "\(user.vault)"], input: bytes).wait().output.contains("GitHub"))
    }

    @Test func aNewVaultCostsWhatRFC9106AdvisesAndItsRecoveryCodeWorks() throws {
        let user = try User()
        let code = try user.fob("init").text
        #expect(
            try VaultFile(path: user.vault).header.cost() == KeyDerivationCost(kibibytes: 65536, passes: 3))
        try user.fob("recover", input: code)
    }

    @Test func changesThePassphraseAndRecoversFromForgettingIt() throws {
        let user = try User(with: User.github)
        try user.fob("passwd", input: "\n", status: 1)
        try user.fob("passwd", input: "second passphrase\n")
        try user.fob("list", status: 4)
        #expect(try user.with(passphrase: "second passphrase").listed() == ["GitHub"])
        try user.fob("recover", input: user.recoveryCode.lowercased())
        #expect(try user.listed() == ["GitHub"])
    }

    @Test func aSavedCopyAndTheRecoveryCodeAreEnoughInAnEmptyHome() throws {
        let user = try User(with: User.github, User.vpn)
        let copy = "\(user.scratch.path)/copy.fob"
        try user.fob("backups", "save", copy)
        let backups: [[String: Any]] = try user.fob("backups", "--json").json()
        #expect(!backups.isEmpty)
        for backup in backups {
            #expect(backup["intact"] as? Bool == true)
            #expect(backup["created_at"] is Int)
        }
        let recovered = try User().with(passphrase: "brand new")
        let restored = try User()
        try recovered.fob("recover", input: user.recoveryCode, status: 1)
        try recovered.fob("recover", "--from", copy, input: user.recoveryCode)
        try restored.fob("backups", "restore", copy)
        #expect(try recovered.exported() == user.exported())
        #expect(try restored.exported() == user.exported())
    }

    @Test func issuesAndRemovesRecoveryCodes() throws {
        let user = try User(with: User.github)
        #expect(
            try user.start(["slots", "add"], under: ["sh", "-c", #""$@" >/dev/full"#, "sh"]).wait().status
                == 1)
        try user.fob("recover", input: user.recoveryCode)
        let code = try user.fob("slots", "add").text
        try user.fob("recover", input: user.recoveryCode, status: 4)
        try user.fob("recover", input: code)
        try user.fob("slots", "rm", "passphrase", status: 2)
        try user.fob("slots", "rm", "recovery", "--yes")
        try user.fob("recover", input: code, status: 4)
        #expect(try textual(user.fob("slots", "--json").json()).map { $0["type"] } == ["passphrase"])
    }

    @Test(arguments: [3, 9, 150, 600, -600, -1])
    func aFlippedByteIsDetectedAndTheAdviceRepairsIt(offset: Int) throws {
        let user = try User(with: User.steady)
        try user.fob("doctor")
        try user.vault.flipByte(at: offset)
        let damaged = try user.vault.bytes()
        #expect(
            try user.fob("code", "steady", status: offset < 0 ? 0 : 1).text == (offset < 0 ? "755224" : ""))
        try user.fob("init", status: 1)
        try user.fob("add", User.github, "--yes", status: 1)
        let advice = try #require(
            user.fob("doctor", status: 1).output.firstMatch(of: /fob backups restore ([^']+)'/))
        #expect(try user.vault.bytes() == damaged)
        try user.fob("backups", "restore", String(advice.1))
        try user.fob("doctor")
        #expect(try user.listed() == ["Steady"])
    }

    @Test func thePythonReaderReadsWhatFobExports() throws {
        var random = SeededRandom(8)
        let user = try User().with(passphrase: "p\u{E4}ss １")
        let code = try user.fob("init").text
        try user.fob(
            "add", "-",
            input: ([User.github] + (0..<40).map { _ in try random.accountDetails().uri.reveal() }).joined(
                separator: "\n"))
        try user.fob("edit", "github", "--note", "née", "--tag", "x", "--favorite")
        try user.fob("edit", "github", "--site", "github.com", "--site", "https://sso.example.org:8443")
        try user.fob("backup-codes", "add", "github", input: "1a2b3-c4d5e\n6f7a8-b9c0d\n")
        try user.fob("backup-codes", "use", "github")
        try user.fob("add", User.vpn)
        try user.fob("rm", "vpn")
        try user.fob("purge", "--yes")
        let expected = try user.exported()
        #expect(expected.count == 41)
        #expect(
            try textual(parseJSON(output(of: reader, "\(user.vault)", input: "pa\u{308}ss 1\n"))) == expected)
        #expect(
            try textual(parseJSON(output(of: reader, "\(user.vault)", "--recovery-code", input: code)))
                == expected)
        #expect(
            try run([reader, "\(user.vault)"], input: "wrong").errors
                == "Wrong passphrase or recovery code.\n")
    }

    @Test func aPlantedSecretAndIssuerAppearInNoFileAndNoError() throws {
        let secret = "OBWGC3TUMVSC243FMNZGK5BNGEZDGNBV"
        let issuer = "Zyxwvutbank"
        let link = "otpauth://totp/\(issuer):me?secret=\(secret)"
        let user = try User(with: link)
        try user.fob("edit", issuer, "--note", issuer, "--tag", issuer)
        try user.fob("backups", "save", "\(user.scratch.path)")
        try user.fob("passwd", input: User.passphrase)
        let mistakes = [
            [link], [secret], [secret.lowercased()], ["add", secret], ["add", link + "!"],
            ["add", link + "&digits=2"], ["add", link, link],
            ["add", "--secret=\(secret)"], ["add", "--\(secret)"], ["code", link], ["code", issuer, "qq"],
            ["code", issuer, "--at", secret],
            ["verify", issuer, secret], ["config", secret], ["config", "sort", secret],
            ["backups", "restore", secret],
            ["slots", "rm", secret], ["export", "--format", secret], ["restore", issuer],
            ["recover", "--from", secret], ["passwd", "--new-passphrase-file", secret + "."],
            ["import", secret],
        ]
        var texts = try mistakes.map { arguments in
            let outcome = try user.start(arguments).wait()
            #expect(outcome.status != 0)
            return outcome.errors
        }
        texts.append(try user.with(["FOB_PASSPHRASE_FILE": secret]).fob("list", status: 4).errors)
        texts += try user.scratch.path.files().map { try "\($0) \($0.text())" }
        for text in texts {
            for planted in [secret, issuer, "planted-secret"] {
                #expect(!text.lowercased().contains(planted.lowercased()), "\(text.prefix(200))")
            }
        }
    }

    @Test func filesArePrivateWhateverTheUmask() throws {
        let user = try User()
        _ = try user.start(["add", "-y", User.github], under: ["sh", "-c", #"umask 0; exec "$@""#, "sh"])
            .wait()
        #expect(try user.home.files().map(\.permissions) == [0o600, 0o600, 0o600, 0o600])
        #expect(user.home.permissions == 0o700)
        chmod(user.vault.description, 0o644)
        #expect(try user.fob("doctor").output.contains("chmod 600"))
    }

    @Test func forbidsCoreDumpsBeforeReadingAnySecret() throws {
        let calls = try User(with: User.github).start(
            ["list"], under: User.strace + ["-e", "trace=prctl,prlimit64,setrlimit,openat"]
        ).wait().errors
        let start = try #require(calls.range(of: "/passphrase")).lowerBound
        #expect(calls[..<start].contains("PR_SET_DUMPABLE, SUID_DUMP_DISABLE"))
        #expect(calls[..<start].contains("RLIMIT_CORE, {rlim_cur=0, rlim_max=0}"))
    }
}
