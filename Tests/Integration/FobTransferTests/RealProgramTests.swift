import FobAccounts
import FobLinux
import FobOTP
import FobTestSupport
import FobText
import FobTransfer
import FobVault
import Testing

/// Imports files that other programs have really written, as opposed to samples made from a format's description.
struct RealProgramTests {
    private let scratch: ScratchFolder

    init() throws { scratch = try ScratchFolder() }

    @Test func readsWhatPythonPSKCWrites() throws {
        try output(of: peersPython, "-B", peer("write_pskc.py"), "\(scratch.path)")
        func key(_ size: UInt8) -> String { RadixCodec.hex.encode(0..<size) }
        let expected = try AccountDetails(
            issuer: "Maker", name: "7",
            generator: .totp(
                secret: Secret(base32: Samples.secret), algorithm: .sha256, digits: 8, period: 60))
        let passwords = [
            "plain": "", "password": "test", "aes256-cbc": key(32), "kw-aes128": key(16),
            "tripledes-cbc": key(24),
        ]
        for (name, password) in passwords {
            #expect(
                try Import(scratch.path / "\(name).xml", password: password).entries == [expected], "\(name)")
            guard name != "plain" else { continue }
            let wrongPassword = "ff" + password.dropFirst(2)
            #expect(
                failure { try Import(scratch.path / "\(name).xml", password: wrongPassword) }?.code
                    == .importFileLocked)
        }
    }

    @Test func readsTheDatabaseThatOTPClientOpensAndAllThatItExports() throws {
        let samples = try Samples()
        let folder = scratch.path / "exports"
        let formats = try output(
            of: "/usr/bin/python3", "-B", peer("drive_otpclient.py"), "\(samples["otpclient-1.enc"])",
            "\(folder)")
        let exports = try folder.children().filter { !$0.isFolder }
        let expected = try Import(samples["otpclient-1.enc"], password: "test").entries.map(\.uri)
        #expect(exports.count >= 3 && exports.count == formats.split(separator: " ").count)
        for path in exports {
            #expect(try Import(path, password: "test").entries.map(\.uri) == expected, "\(path.name)")
        }
    }

    @Test(arguments: [["--time-based", "--step-size=45", "--disallow-reuse"], ["--counter-based"]])
    func readsWhatGoogleAuthenticatorWrites(options: [String]) throws {
        let file = scratch.path / ".google_authenticator"
        let common = [
            "--force", "--no-confirm", "--qr-mode=none", "--no-rate-limit", "--window-size=3",
            "--secret=\(file)",
        ]
        let printed = try run(["google-authenticator"] + options + common).output
        let contents = try Import(file)
        let entry = try #require(contents.entries.first)
        #expect(printed.contains(entry.generator.secret.revealBase32()))
        #expect(
            entry.generator.summary
                == (options.count > 1
                    ? "TOTP, SHA1, 6 digits, every 45 s" : "HOTP, SHA1, 6 digits, counter 1"))
        #expect(entry.note.matches(of: /\d{8}/).count == 5)
        #expect(try contents.report().plainFileWarnings.isEmpty, "the server needs that file")
    }

    @Test func readsTheAccountsThatAreOnlyInADatabasesLog() throws {
        let script = """
            import os, sqlite3, sys
            database = sqlite3.connect(sys.argv[1], isolation_level=None)
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("CREATE TABLE accounts (name, username, oath_secret_key, account_type)")
            database.execute("INSERT INTO accounts VALUES ('Microsoft', 'me', 'MTIzNDU2Nzg5MDEyMzQ1Njc4OTA=', 1), ('Work', 'me', '', 2)")
            os._exit(0)
            """
        try output(of: "/usr/bin/python3", "-c", script, "\(scratch.path)/PhoneFactor")
        try (scratch.path / "PhoneFactor-shm").remove()
        let before = try scratch.path.files().map { try $0.bytes() }
        let contents = try Import(scratch.path)
        #expect(try contents.entries.map { try $0.generator.code(at: 59) } == ["94287082"])
        #expect(contents.causes == ["unsupported-type"])
        #expect(try scratch.path.files().map { try $0.bytes() } == before)
    }

    @Test func readsKeePassOTPsInnerDatabase() throws {
        func database(meta: String = "", _ fields: [String: String]) -> String {
            let strings = fields.map { "<String><Key>\($0)</Key><Value>\($1)</Value></String>" }.joined()
            let entry = "<Entry><UUID>AAECAwQFBgcICQoLDA0ODw==</UUID>\(strings)</Entry>"
            return
                "<KeePassFile><Meta>\(meta)</Meta><Root><Group><UUID>AQECAwQFBgcICQoLDA0ODw==</UUID>\(entry)</Group></Root></KeePassFile>"
        }
        let link =
            "otpauth://totp/KeePassOTP?secret=3132333435363738393031323334353637383930&amp;encoding=HEX"
        let inner = try scratch.file(
            "inner.xml", database(["otp": link, "Entry UUID": "000102030405060708090A0B0C0D0E0F"]))
        try output(
            of: "keepassxc-cli", "import", "-p", "-t", "100", "\(inner)", "\(scratch.path)/inner.kdbx",
            input: "test\ntest\n")
        let blob = try Base64.encode((scratch.path / "inner.kdbx").bytes())
        let outer = database(
            meta: "<CustomData><Item><Key>KeePassOTP.DB</Key><Value>\(blob)</Value></Item></CustomData>",
            ["Title": "Mail", "UserName": "me"])
        #expect(
            try Import(outer, password: "test").entries == [
                AccountDetails(
                    issuer: "Mail", name: "me", generator: .totp(secret: Secret(base32: Samples.secret)))
            ])
        #expect(
            remedies { try Import(outer, password: "wrong") } == [.enterBothPasswords])
    }

    @Test func readsFobsOwnSheet() throws {
        var random = SeededRandom(4)
        var entries = try (0..<40).map {
            AccountDetails(
                issuer: "Site <\($0)> & Co", name: $0 % 2 == 0 ? "me" : "", generator: try random.generator())
        }
        entries[0].note = "two\nlines"
        entries[1].tags = ["at home", "work"]
        let sheet = Export.sheet(entries, at: 1) { _ in "<svg><path d='M0 0'/></svg>" }.output
        #expect(try Import(sheet).entries == entries)
    }
}
