import FobCrypto
import FobLinux
import FobOTP
import FobTestSupport
import FobText
import FobTransfer
import FobVault
import Testing

struct PasskeyImportTests {
    let pem: String
    var key: String { pem.split(separator: "\n").dropFirst().dropLast().joined() }

    init() throws {
        pem = try output(of: "openssl", "genpkey", "-algorithm", "EC", "-pkeyopt", "ec_paramgen_curve:P-256")
    }

    func read(_ bytes: [UInt8], password: String? = nil) throws -> (
        passkeys: [Passkey], parsed: ParsedImport
    ) {
        var tools = ImportTools()
        tools.password = password.map { Secret($0.utf8) }
        var contents = try Import(tools: tools)
        try contents.read(ImportFile(name: "file", bytes: bytes))
        return (contents.sources.flatMap(\.passkeys), contents.parsed)
    }

    @Test func bitwardenPasskeysAreImportedExactlyOrReported() throws {
        func item(_ id: String, counter: String = "0", key: String? = nil, site: String = "example.org")
            -> String
        {
            """
            {"name": "A", "login": {"fido2Credentials": [{"credentialId": "\(id)", "keyValue": "\(key ?? self.key)", "rpId": "\(site)", "userHandle": "_-8",
            "userName": "me", "counter": "\(counter)", "discoverable": "\(counter == "0")", "creationDate": "2024-01-01T00:00:00.123Z"}]}}
            """
        }
        let p384 = try output(
            of: "openssl", "genpkey", "-algorithm", "EC", "-pkeyopt", "ec_paramgen_curve:P-384"
        ).split(separator: "\n").dropFirst().dropLast().joined()
        let items = [
            item("00010203-0405-0607-0809-0a0b0c0d0e0f"), item("b64.AQI", counter: "7"), item(""),
            item("b64.AQ", key: "AAAA"), item("b64.AQ", key: p384),
            item("b64.AQ", site: "fob:vault"),
        ]
        let (passkeys, parsed) = try read(
            Array(#"{"encrypted": false, "items": [\#(items.joined(separator: ","))]}"#.utf8))
        #expect(passkeys.map(\.credentialID) == [Array(0...15), [1, 2]])
        #expect(passkeys.map(\.counter) == [0, 7])
        #expect(passkeys.map(\.isDiscoverable) == [true, false])
        for passkey in passkeys {
            #expect(passkey.userHandle == [0xFF, 0xEF])
            #expect(passkey.isBackedUp)
            #expect(passkey.addedAt == 1_704_067_200)
            #expect(passkey.key.pkcs8.revealBytes() == Base64.decode(key))
        }
        #expect(try #require(parsed.partialFailure).description.hasPrefix("4 entries"))
        #expect(parsed.sources[0].items[2].label == "example.org (me), a passkey")

        let export = Export.credentialExchange([], passkeys: passkeys, at: 1)
        #expect(export.summary == "1 passkey")
        #expect(export.partialFailure?.details.map(\.transferRemedies) == [[.saveBackup]])
        #expect(try read(Array(export.output.utf8)).passkeys == [passkeys[0]])
    }

    @Test func keePassXCPasskeysAreImportedFromItsFileAndItsDatabase() throws {
        let file: JSON = [
            "relyingParty": "example.org", "url": "https://example.org", "username": "me",
            "credentialId": "AQI", "userHandle": "Aw", "privateKey": pem,
        ]
        let (alone, parsed) = try read(Array(file.text.utf8))
        #expect(alone.map(\.credentialID) == [[1, 2]])
        #expect(!alone[0].isBackupEligible)
        #expect(parsed.warnings.map(\.transferRemedies) == [[.turnOnBackupFlags]])

        let fields = [
            "RELYING_PARTY": "example.org", "USERNAME": "me", "GENERATED_USER_ID": "AQI", "USER_HANDLE": "Aw",
            "PRIVATE_KEY_PEM": pem, "FLAG_BE": "1", "FLAG_BS": "0",
        ]
        let strings = fields.map { "<String><Key>KPEX_PASSKEY_\($0)</Key><Value>\($1)</Value></String>" }
            .joined()
        let scratch = try ScratchFolder()
        let id = "<UUID>AAAAAAAAAAAAAAAAAAAAAQ==</UUID>"
        let xml = try scratch.file(
            "a.xml",
            "<KeePassFile><Root><Group>\(id)<Entry>\(id)\(strings)</Entry></Group></Root></KeePassFile>")
        try output(
            of: "keepassxc-cli", "import", "-q", "-p", "-t", "100", "\(xml)", "\(scratch.path)/a.kdbx",
            input: "pw\npw\n")
        var expected = alone[0]
        expected.isBackupEligible = true
        #expect(try read((scratch.path / "a.kdbx").bytes(), password: "pw").passkeys == [expected])
    }

    @Test func credentialExchangeCarriesCodesAndRefusesAnUnknownPRF() throws {
        var entry = try AccountDetails.totp("A", tags: ["work"])
        entry.note = "a\nb"
        var passkey = try Passkey.sample()
        passkey.prfSecret = .random(byteCount: 32)
        passkey.unverifiedPRFSecret = .random(byteCount: 32)
        let export = Export.credentialExchange([entry, try .hotp("H")], passkeys: [passkey], at: 1)
        let (passkeys, parsed) = try read(Array(export.output.utf8))
        #expect(passkeys == [passkey])
        #expect(parsed.sources[0].accounts == [entry])
        #expect(export.leftOut.map(\.issuer) == ["H"])
        #expect(try read(Array(export.output.replacing("hmac-sha256", with: "other").utf8)).passkeys.isEmpty)
    }

    @Test(arguments: [0, 100, Passkey.largeBlobLimit])
    func credentialExchangeCarriesBlobs(size: Int) throws {
        var passkey = try Passkey.sample()
        passkey.credentialBlob = Secret([1, 2])
        passkey.largeBlob = Secret([UInt8].random(count: size))
        let output = Export.credentialExchange([], passkeys: [passkey], at: 1).output
        #expect(try read(Array(output.utf8)).passkeys == [passkey])

        // A damaged blob does not cost the passkey.
        let damaged = output.replacing(#""uncompressedSize""#, with: #""size""#)
        passkey.largeBlob = nil
        #expect(try read(Array(damaged.utf8)).passkeys == [passkey])
    }

    @Test func anExportSaysThatItLosesProtection() throws {
        var passkey = try Passkey.sample()
        passkey.protection = .verificationRequired
        let warning = Export.credentialExchange([], passkeys: [passkey], at: 1).lostDetailsWarning
        #expect(warning == "The rule that example.org (me) needs user verification is not exported.")
    }

    @Test func protonPasskeysAreReportedAsUnusable() throws {
        let file =
            #"{"vaults": {"a": {"items": [{"data": {"content": {"passkeys": [{"rpId": "example.org", "userName": "me"}]}}}]}}}"#
        #expect(try read(Array(file.utf8)).parsed.partialFailure != nil)
    }

    @Test func anotherVaultsPasskeysAreImported() throws {
        let test = try TestVault()
        _ = try test.vault.update { try $0.register(.sample(), at: 1) }
        #expect(
            try read(test.store.path.bytes(), password: TestVault.passphrase).passkeys
                == test.vault.records().passkeys)
    }
}
