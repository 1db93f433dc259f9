import FobLinux
import FobTestSupport
import Foundation
import Testing

struct ImportCommandTests {
    @Test func reportsEveryEntryAndWritesOnce() throws {
        let user = try User(with: User.github)
        let file = try user.scratch.file(
            "list.pdf",
            [User.github, User.vpn, User.steady, "otpauth://totp/Bad:me?secret=A1"].joined(separator: "\n"))
        let before = try user.home.files().map { try $0.bytes() }
        let table = """
            already there   GitHub (me)
            would be added  VPN (me)
            would be added  Steady (me)
            skipped         Bad (me)     The secret is not valid. Character 2 ('1') is not base32 (A-Z and 2-7).
            2 would be added, 1 already there, 1 skipped. Nothing was written.
            """
        #expect(try user.fob("import", "\(file)", "--dry-run", status: 5).text == table)
        #expect(try user.home.files().map { try $0.bytes() } == before)

        let report: [String: Any] = try user.fob("import", "-", "--json", input: file.text(), status: 5)
            .json()
        #expect(["added", "already_there", "skipped"].map { report[$0] as? Int } == [2, 1, 1])
        #expect(try user.listed() == ["GitHub", "VPN", "Steady"])
        #expect(try user.home.files().count == before.count + 1)
    }

    @Test func oneUnreadableFileChangesNothing() throws {
        let user = try User()
        let good = try user.scratch.file("good", User.github)
        let bad = try user.scratch.file("bad", #"{"header": {"#)
        #expect(
            try user.fob("import", "-y", "\(good)", "\(bad)", status: 1).errors
                == "fob: \(bad) cannot be read. The JSON is cut short. Export it again.\n")
        try user.fob("import", "\(good)", "--dry-run")
        #expect(user.home.isAbsent)
    }

    @Test func aWrongPasswordIsAskedForAgainAndNoPasswordIsKept() throws {
        let user = try User(with: User.steady)
        try output(of: peer("write_samples.py"), "\(user.scratch.path)/samples")
        let withoutPassword = try user.fob(
            "import", "\(user.scratch.path)/samples/bitwarden-encrypted.json", status: 4)
        #expect(withoutPassword.errors.contains("Give its password with --password-file."))
        let terminal = try Tmux(user.typing)
        try terminal.enter("fob import samples/bitwarden-encrypted.json")
        try terminal.answer("Password of bitwarden-encrypted.json:", with: "wrong")
        try terminal.expect("Wrong password. Try again.")
        try terminal.answer("Password of bitwarden-encrypted.json:", with: "test")
        try terminal.answer("Passphrase:", with: User.passphrase)
        try terminal.expect("1 added")
        #expect(try !user.fob("export", "--format", "json").output.contains("hunter2"))
    }

    @Test func slowKeyDerivationShowsProgress() throws {
        let user = try User()
        let cost = #"{"memLimit": 268435456, "opsLimit": 200, "salt": "AAAAAAAAAAAAAAAAAAAAAA=="}"#
        _ = try user.scratch.file(
            "slow", #"{"kdfParams": \#(cost), "encryptedData": "", "encryptionNonce": ""}"#)
        let terminal = try Tmux(user)
        try terminal.enter("fob import slow --password-file passphrase")
        try terminal.expect("Deriving the key… ")
        try terminal.press("C-c")
    }

    @Test func readsAnotherVaultAndItsOwnOlderCopies() throws {
        let user = try User(with: User.github)
        let other = try User(with: User.vpn)
        try other.fob("backups", "save", "\(other.scratch.path)/old")
        try other.fob("passwd", input: "other")
        try user.fob("import", "\(other.vault)", status: 4)
        try user.fob(
            "import", "\(other.vault)", "--password-file", "\(user.scratch.file("password", "other"))")
        #expect(try user.listed() == ["GitHub", "VPN"])
        #expect(
            try other.with(passphrase: "other").fob("import", "\(other.scratch.path)/old").text.contains(
                "1 already there"))
    }

    @Test func readsAPassStoreThroughGPG() throws {
        let keys = try ScratchFolder()
        let user = try User(with: User.steady).with(["GNUPGHOME": "\(keys.path)"])
        defer { _ = try? run(["gpgconf", "--kill", "all"], environment: user.environment) }
        try output(
            of: "gpg", "--batch", "--passphrase", "", "--quick-generate-key", "Test", "future-default",
            environment: user.environment)
        let entries = [
            "work/site": "hunter2\notpauth://totp/?secret=JBSWY3DPEHPK3PXP\n", "plain": "hunter2\n",
            "vpn": User.vpn, "x/gopass": "hunter2\n---\nhotp: MFRGGZDFMZTWQ2LK\ncounter: 3\n",
            "x/old": "otp_secret: NNWG23TPOBYXE43U\notp_type: totp\notp_period: 60\n",
            "x/pass": "pw\ntotp-secret: OV3HO6DZPJQWEY3E\nurl: https://a.example/login\n",
        ]
        for (name, text) in entries {
            let file = try user.scratch.file("store/\(name).gpg", "")
            try output(
                of: "gpg", "--batch", "--yes", "--encrypt", "-r", "Test", "-o", "\(file)",
                environment: user.environment, input: text)
        }
        _ = try user.scratch.file("store/someone else's.gpg", "not for this key")
        #expect(
            try user.fob("import", "\(user.scratch.path)/store", status: 5).output.contains(
                "gpg could not decrypt it"))
        #expect(
            try user.fob("list").output.contains(/site +#work/))
        #expect(try user.listed() == ["Steady", "VPN", "site", "gopass", "old", "pass"])
        #expect(try user.listed("counter")[3] == "3")
        #expect(try user.listed("period")[4] == "60")
        #expect(try user.fob("show", "pass").output.contains(/Sites +https:..a.example.login/))
        try user.fob("import", "\(user.scratch.path)/store/vpn.gpg")
    }

    @Test func exportsReportWhatTheirFormatCannotHold() throws {
        let user = try User(with: User.github, User.steady)
        try user.fob("edit", "github", "--note", "x")
        let outcome = try user.fob("export", "--format", "google", status: 5)
        #expect(outcome.output.hasPrefix("otpauth-migration://"))
        #expect(outcome.errors.contains("does not include your notes"))
        #expect(outcome.errors.contains("Steady (me): TOTP, SHA1, 6 digits, every 99999999999 s"))
        try user.fob("export", "--format", "json", "--password-file", "x", status: 2)
        try user.typing.fob("export", "--format", "html", status: 4)
        try user.typing.fob("qr", "github", status: 4)
        try user.fob("export", "--format", "google", "--since", "9000-01-01", status: 3)
        _ = try user.start(
            ["export", "--format", "json"], under: ["sh", "-c", #"umask 22; "$@" >"$TMPDIR/out""#, "sh"]
        ).wait()
        #expect((user.scratch.path / "out").permissions == 0o600)

        let file = "\(user.scratch.path)/aegis.json"
        let password = try user.scratch.file("password", "pw\n")
        #expect(
            try user.fob(
                "export", "github", "--format", "aegis", "--password-file", "\(password)", "-o", file
            ).errors.isEmpty)
        #expect(
            try output(of: peer("read_aegis.py"), file, "pw") == "totp GitHub me JBSWY3DPEHPK3PXP SHA1 6 30 x"
        )
    }

    @Test func theFobCommandLinksNoImportLibraries() throws {
        let libraries = try output(of: "ldd", User.program)
        #expect(libraries.contains("libsodium"))
        #expect(!libraries.contains(/archive|expat|argon2|zbar|pixbuf|qrencode|glib/))
    }

    @Test func anAccountThatWasMisreadIsOfferedItsCorrection() throws {
        let user = try User(with: "otpauth://totp/Stream?secret=\(User.secret)")
        try user.fob("edit", "stream", "--tag", "mine")
        let dump =
            #"[{"name": "Stream", "secret": "\#(User.secret)", "uri": "otpauth://totp/Stream?secret=\#(User.secret)&digits=7&period=10"}]"#
        let file = "\(try user.scratch.file("authy.json", dump))"
        let told = try user.fob("import", file, status: 5)
        #expect(told.output.contains("same secret with other parameters"))
        #expect(told.errors.contains("--yes"))
        #expect(!told.errors.contains("Delete"))

        let terminal = try Tmux(user.typing)
        try terminal.enter("fob import authy.json")
        try terminal.answer("Passphrase:", with: User.passphrase)
        try terminal.answer("Correct it? [Y/n]", with: "y")
        try terminal.expect("1 added")
        #expect(try user.fob("code", "#mine", "--at", "19").text == "4287082")
        #expect(try user.fob("trash").output.contains("Stream"))

        // A bare secret says nothing against the digits that the vault has.
        try user.fob("purge", "--yes")
        let notes = try user.scratch.file("notes", "Stream: \(User.secret)\n")
        try user.fob("import", "--yes", "\(notes)", status: 5)
        #expect(try user.listed("digits") == ["7"])
    }

    @Test func deletingAFileIsAdvisedOnlyIfAllOfItWasImported() throws {
        let user = try User(with: User.github)
        func said(of name: String, _ text: String) throws -> String {
            try user.fob("import", "\(user.scratch.file(name, text))").errors
        }
        #expect(
            try said(of: "links.txt", User.steady + "\n").contains(
                "links.txt holds your secrets, unencrypted. Delete it"))
        let item =
            #"{"name": "A", "login": {"totp": "MFRGGZDFMZTWQ2LK"}, "fields": [{"name": "PIN", "value": "1"}], "attachments": [{}]}"#
        let errors = try said(of: "bitwarden.json", #"{"encrypted": false, "items": [\#(item)]}"#)
        #expect(errors.contains("1 custom field and 1 attachment"))
        #expect(errors.contains("unencrypted"))
        #expect(!errors.contains(/(?i)delete/))
    }

    @Test func differencesFromAnExistingAccountAreReported() throws {
        let user = try User(with: User.vpn)
        let newer =
            #"[{"type": "hotp", "issuer": "Office", "secret": "\#(User.secret)", "counter": 9, "note": "codes"}]"#
        #expect(
            try user.fob("import", "-", input: newer).output.contains(
                "In the vault it is named VPN (me). The file's note is not imported. Its counter rises to 9.")
        )
    }

    @Test func aRemedyNamesItsCommandInTheTableAndInJSON() throws {
        let user = try User(with: User.vpn)
        try user.fob("rm", "vpn")
        #expect(try user.fob("import", "-", input: User.vpn).output.contains("'fob restore "))

        let report: [String: Any] = try user.fob("import", "-", "--json", input: User.vpn).json()
        let entry = try #require((report["entries"] as? [[String: Any]])?.first)
        #expect(entry["cause"] as? String == "in-trash")
        #expect(try #require(entry["reason"] as? String).contains("'fob restore "))
    }

    @Test func anUnknownFormatNameIsAUsageError() throws {
        let errors = try User().fob("import", "-", "--format", "nonsense", status: 2).errors
        #expect(errors.contains("--format must be 1password, "))
    }
}
