import FobLinux
import FobTestSupport
import FobVault
import Testing

/// The fixtures are what releases stored. They are never regenerated, because whatever one release stored must open
/// in every later one.
struct FixtureTests {
    static let fixtures = repository / "Tests/Fixtures"

    /// A release that adds a kind adds a fixture, and lists its records here.
    @Test func theFixturesHoldEveryKindOfRecord() throws {
        let fixture = try SecondRelease()
        let sideFiles = ["ledger", "exported", "mirror", "watched"].map(fixture.vault.localRecords(inFile:))
        let stored = try (sideFiles + [fixture.vault.records()]).flatMap(\.byKind.keys)

        let declarations = try output(of: "grep", "-rhoP", #"RecordKind\(\K"[^)]+"#, "\(repository)/Sources")
        let flagBits: [String: UInt8] = [".local": 1, ".withAccounts": 2, ".backedUp": 4]
        let declared = declarations.split(separator: "\n").map { text in
            let bits = flagBits.filter { text.contains($0.key) }.values.reduce(0, |)
            return RecordKind(String(text.dropFirst().prefix { $0 != "\"" }), flags: .init(rawValue: bits))
        }
        #expect(Set(stored).symmetricDifference(declared) == [])
    }

    @Test func everyKindOfTheFirstReleaseStillWorks() throws {
        let user = try User()
        let bytes = try (Self.fixtures / "format-1-every-kind.fob").bytes()
        _ = try user.scratch.file("home/vault.fob", bytes: bytes)
        let code = try RecoveryCode(typed: "1HHW-R5WY-DMKZ-G0G9-E7JE-2VKZ-Z8EA-T89Y")
        #expect(try VaultFile(bytes: bytes).header.dataKey(recoveryCode: code) != nil)

        let request =
            "fob://x-callback-url/fetch-code?client_id=0f8fad5b-d9cb-469f-a165-70867728950e&client_app=VPN&x-success=vpn:done"
            + "&client_secret=H-wnESx7JV0kDHQug9Aj01Tp0V0Hs2Py4pWlSw3b_hE"
        #expect(try user.fob("open", request, "--print").text == "vpn:done?code=755224")
        let options = #"{"challenge": "AA", "extensions": {"prf": {"eval": {"first": "AA"}}}}"#
        let credential = try user.fob(
            "passkey", "get", "--origin", "https://example.org", "--yes", input: options
        ).text
        #expect(
            credential.contains(
                "sqmIF1kMSQpSkRiyBe0sSRxIruq_ZYzwxbT0dm3Tvuq_H-iJ-7Q5AyacP2AJp9TAkM2uw-BYttWK-bRqPkSyCA"))
        #expect(credential.contains("EwGf7z-DVFAgwhjOe05pLCtL-VibNS3XiXNyO_i1f1U"))
        #expect(try user.listed("sites").contains { $0.contains("example.org") })
        let expectedOutputs = [
            "list": "Pictured", "collection": "555555", "config sort": "name", "slots": "Blue",
            "extension": "example.org", "auth0": "sandbox@example.com",
            "auth0 recovery-codes": "O33RBKDQ4LSNZVCJT4GRUP7J", "export --format json": "iVBORw0KGgo",
        ]
        for (command, expected) in expectedOutputs {
            #expect(
                try user.start(command.split(separator: " ").map(String.init) + ["--json"]).wait().output
                    .contains(expected), "\(command)")
        }
    }
}
