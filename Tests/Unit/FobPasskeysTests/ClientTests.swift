import FobCrypto
import FobLinux
import FobOTP
import FobPasskeys
import FobPrompts
import FobSession
import FobTestSupport
import FobText
import FobVault
import Testing

/// Someone with a vault and a passphrase file, who agrees to everything.
struct Person {
    let test: TestVault

    init() throws { test = try TestVault() }

    func ceremony() throws -> VaultCeremony {
        let session = Session(
            store: test.store, passphraseFile: try test.scratch.file("passphrase", TestVault.passphrase),
            prompter: nil)
        var ceremony = VaultCeremony(session: session, until: Cancellation())
        (ceremony.offered, ceremony.hasConsent) = ([.vault], true)
        return ceremony
    }

    func create(_ options: String) throws -> JSON {
        try ceremony().create(Array(options.utf8), origin: "https://example.org")
    }
    func get(_ options: String) throws -> JSON {
        try ceremony().get(Array(options.utf8), origin: "https://example.org")
    }
}

struct ClientTests {
    let person: Person
    static let options =
        #"{"rp": {"name": "A"}, "user": {"id": "AQ", "name": "me", "displayName": ""}, "challenge": "AA", "pubKeyCredParams": []}"#

    init() throws { person = try Person() }

    /// A later member takes the place of an earlier one.
    static func options(with member: String) -> String { "\(options.dropLast()), \(member)}" }

    @Test func malformedOptionsAreRefusedByName() throws {
        let many = Array(repeating: #"{"type": "public-key", "id": "AA"}"#, count: 1001).joined(
            separator: ",")
        let refusals = [
            #""challenge": null"#: "TypeError: challenge is missing",
            #""challenge": [1]"#: "challenge must be base64url",
            #""challenge": "a+b/""#: "challenge must be base64url",
            #""challenge": "A""#: "challenge must be base64url",
            #""challenge": "\#(String(repeating: "A", count: 90_000))""#: "challenge must be 0 to 65,536",
            #""rp": 1"#: "rp must be an object", #""rp": {"name": {}}"#: "rp.name must be text",
            #""rp": {"name": "", "id": "org"}"#: "SecurityError",
            #""user": {"id": "", "name": "", "displayName": ""}"#: "user.id must be 1 to 64",
            #""user": {"id": "AA"}"#: "user.name is missing",
            #""user": {"id": "AA", "name": "\#(String(repeating: "a", count: 1025))"}"#:
                "user.name must be at most 1,024",
            #""pubKeyCredParams": {}"#: "pubKeyCredParams must be a list",
            #""pubKeyCredParams": [{"type": "public-key", "alg": "x"}]"#:
                "pubKeyCredParams[0].alg must be a number",
            #""pubKeyCredParams": [{"type": "public-key", "alg": -1e300}]"#: "NotSupportedError",
            #""pubKeyCredParams": [{"type": "public-key", "alg": -35}]"#: "NotSupportedError",
            #""timeout": 1e999"#: "timeout must be a number",
            #""excludeCredentials": [\#(many)]"#: "excludeCredentials must be a list of at most 1,000",
            #""extensions": {"prf": {"eval": {}}}"#: "extensions.prf.eval.first is missing",
            #""extensions": {"credProps": "yes"}"#: "extensions.credProps must be true or false",
            #""authenticatorSelection": {"authenticatorAttachment": "cross-platform"}"#: "Add --key",
            #""pad": "\#(String(repeating: "a", count: 1 << 20))""#: "larger than 1 MiB",
            "nonsense": "cannot be read",
        ]
        for (member, cause) in refusals {
            #expect(
                errorMessage { try person.create(Self.options(with: member)) }?.contains(cause) == true,
                "\(member.prefix(80))")
        }
        #expect(try person.test.vault.records().allPasskeys.isEmpty)
        #expect(
            try person.create(#"{"publicKey": \#(Self.options(with: #""timeout": -1e300"#))}"#)["response"][
                "publicKeyAlgorithm"
            ].integer == -7)
    }

    @Test func aListOfUnknownTypesAllowsNothing() throws {
        _ = try person.test.vault.update { try $0.register(.sample(), at: 1) }
        #expect(
            errorMessage {
                try person.get(#"{"challenge": "", "allowCredentials": [{"type": "x", "id": "AQ"}]}"#)
            }?.contains("no passkey") == true)
        #expect(try person.get(#"{"challenge": "", "allowCredentials": []}"#)["id"].string == "AQ")
    }

    @Test func anImportedCounterRisesAndStoredFlagsAreSent() throws {
        var passkey = try Passkey.sample()
        (passkey.counter, passkey.isBackupEligible, passkey.isBackedUp) = (41, false, false)
        _ = try person.test.vault.update { try $0.register(passkey, at: 1) }
        let ends = try [1, 2].map { _ in
            try Base64.decode(person.get(#"{"challenge": ""}"#)["response"]["authenticatorData"].string)?
                .suffix(5)
        }
        #expect(ends == [[5, 0, 0, 0, 42], [5, 0, 0, 0, 43]])
    }

    @Test func aCancellationAtTheLastMomentMakesNothing() throws {
        let cancellation = Cancellation()
        let prompter = DialogPrompter(until: cancellation) { question, _ in
            guard question.kind == .password else { return .index(0) }
            cancellation.cancel()
            return .text(Secret(TestVault.passphrase.utf8))
        }
        let ceremony = VaultCeremony(
            session: Session(store: person.test.store, passphraseFile: nil, prompter: prompter),
            until: cancellation)
        #expect(
            errorMessage { try ceremony.create(Array(Self.options.utf8), origin: "https://example.org") }?
                .hasPrefix("NotAllowedError") == true)
        #expect(try person.test.vault.records().allPasskeys.isEmpty)
    }

    @Test func thePublicClientAsksAndCanBeCancelled() async throws {
        let variables = [
            "FOB_HOME": "\(person.test.store.folder)",
            "FOB_PASSPHRASE_FILE": "\(try person.test.scratch.file("passphrase", TestVault.passphrase))",
        ]
        let environment = Environment { variables[$0] }
        let agreeing = PasskeyClient(environment: environment) { prompt in
            #expect(
                prompt.text.contains("https://example.org")
                    && prompt.choices == ["Create", "Use a Security Key"])
            return .choice(0)
        }
        #expect(
            try await agreeing.create(Self.options, origin: "https://example.org").contains(
                "attestationObject"))

        let (shown, didShow) = AsyncStream.makeStream(of: Void.self)
        let absent = PasskeyClient(environment: environment) { _ in
            didShow.yield()
            try? await Task.sleep(for: .seconds(600))
            return .choice(0)
        }
        let task = Task { try await absent.create(Self.options, origin: "https://example.org") }
        for await _ in shown { break }
        task.cancel()
        #expect(await #expect(throws: WebAuthnError.self) { try await task.value }?.name == "AbortError")
        #expect(try person.test.vault.records().allPasskeys.count == 1)
    }

    @Test func relatedOriginsCountFiveLabels() throws {
        func isRelated(_ hosts: [String]) throws -> Bool {
            try WebOrigin("https://shop.example.de").isRelated(
                byDocument: Array((["origins": hosts.map { "https://" + $0 }] as JSON).text.utf8))
        }
        let others = ["a.com", "a.co.uk", "b.com", "c.com", "com", "d.com"]
        #expect(
            try isRelated(others + ["shop.example.de"])
                && isRelated(["example.com"] + others + ["e.com", "shop.example.de/"]))
        #expect(
            try !isRelated(others + ["e.com", "shop.example.de"])
                && !isRelated(["example.de", "shop.example.de:8"]))
        #expect(try !WebOrigin("https://a.com.").owns("com.") && WebOrigin("https://a.b.com.").owns("b.com."))
    }

    @Test func oneImportOnTwoComputersIsOnePasskeyAndAPurgeIsNotForEver() throws {
        var (here, there, passkey) = (Records(), Records(), try Passkey.sample())
        _ = try (here.importPasskeys([passkey], at: 1), there.importPasskeys([passkey], at: 2))
        here.merge(there)
        #expect(here.passkeys.count == 1 && here.purge(here.passkeys).isEmpty)
        here.trash(here.passkeys[0], at: 3)
        #expect(here.purge(here.allPasskeys).count == 1 && here.merging(there).allPasskeys.isEmpty)
        passkey.counter = 1
        _ = try here.importPasskeys([passkey], at: 4)
        #expect(here.merging(there).passkeys.map(\.counter) == [1])
    }

    @Test func damagedAnswersOfAKeyNeverTrap() throws {
        var random = SeededRandom(9)
        let whole = try AuthenticatorData(
            for: .sample(), isVerified: true, aaguid: Array(repeating: 0, count: 16)
        ).bytes
        let readable = (0..<5000).count { _ in
            var bytes = whole
            for _ in 0..<random.number(1...4) {
                bytes[random.number(32...70)] = random.pick([
                    0x1B, 0x5B, 0x9B, 0xBB, 0xBF, 0xFF, 0x81, UInt8(random.number(0...255)),
                ])
            }
            return (try? AuthenticatorData(Array(bytes.prefix(random.number(30...300)))))?.credential?
                .publicKey.der != nil
        }
        #expect((1..<5000).contains(readable))
        #expect(throws: Failure.self) { try CBOR(Array(repeating: 0x81, count: 100_000)) }
    }
}
