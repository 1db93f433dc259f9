import FobCrypto
import FobLinux
import FobPasskeys
import FobSession
import FobTestSupport
import FobText
import FobVault
import FobWebAuthn
import Testing

/// WebAuthn's extensions with the vault as the authenticator.
struct PasskeyExtensionTests {
    private let user: ConsentingUser

    init() throws { user = try ConsentingUser() }

    private func create(_ extensions: String, residentKey: String = "required") throws -> JSON {
        try user.create(
            String(ConsentingUser.creationOptions.dropLast())
                + #", "authenticatorSelection": {"residentKey": "\#(residentKey)"}, "extensions": {\#(extensions)}}"#
        )
    }

    private func request(for made: JSON?, _ extensions: String = "") -> String {
        let allowed = made.map { #"{"type": "public-key", "id": "\#($0["id"].string)"}"# } ?? ""
        return
            #"{"challenge": "", "userVerification": "discouraged", "allowCredentials": [\#(allowed)], "extensions": {\#(extensions)}}"#
    }

    private func results(for made: JSON, _ extensions: String) throws -> JSON {
        try user.get(request(for: made, extensions))["clientExtensionResults"]
    }

    private func authenticatorData(of credential: JSON) throws -> AuthenticatorData {
        try AuthenticatorData(Base64.decode(credential["response"]["authenticatorData"].string) ?? [])
    }

    @Test func aNewPasskeyReportsBothTransportsAndNoExtensionThatWasNotAskedFor() throws {
        let made = try create("")
        #expect(made["response"]["transports"] == ["internal", "usb"].json)
        #expect(made["clientExtensionResults"] == .object([]))
        #expect(try authenticatorData(of: made).extensions == nil)
    }

    @Test(arguments: [
        ("userVerificationOptional", 1, true, true),
        ("userVerificationOptionalWithCredentialIDList", 2, true, false),
        ("userVerificationRequired", 3, false, false),
    ])
    func protectionDecidesWhetherAnUnverifiedUserCanSignIn(
        policy: String, level: Int, signsByID: Bool, signsWithoutID: Bool
    ) throws {
        let made = try create(
            #""credentialProtectionPolicy": "\#(policy)", "enforceCredentialProtectionPolicy": true"#)
        #expect(try authenticatorData(of: made).extensions == ["credProtect": .number(level)])
        for (named, signs) in [(made, signsByID), (nil, signsWithoutID)] as [(JSON?, Bool)] {
            let session = Session(store: user.test.store, passphraseFile: nil, prompter: nil)
            session.adopt(user.test.vault)
            var unverified = PasskeyCeremony(session: session, until: Cancellation())
            unverified.offered = [.vault]
            unverified.hasConsent = true
            let answer = try? unverified.get(Array(request(for: named).utf8), origin: ConsentingUser.origin)
            #expect((answer != nil) == signs)
            guard !signs else { continue }
            #expect(try authenticatorData(of: user.get(request(for: named))).flags.contains(.userVerified))
        }
    }

    @Test func aCredentialBlobIsStoredAndSigned() throws {
        let made = try create(#""credBlob": "AQID", "hmacCreateSecret": true"#)
        #expect(made["clientExtensionResults"] == ["hmacCreateSecret": true, "credBlob": true])
        let used = try user.get(request(for: made, #""getCredBlob": true"#))
        #expect(used["clientExtensionResults"] == ["getCredBlob": "AQID"])
        #expect(try authenticatorData(of: used).extensions == ["credBlob": .bytes([1, 2, 3])])
    }

    @Test func aCredentialBlobThatIsTooLongIsReportedAsNotStored() throws {
        let blob = Base64.encodeForURL(Array(repeating: 1, count: Passkey.credentialBlobLimit + 1))
        let made = try create(#""credBlob": "\#(blob)""#)
        #expect(made["clientExtensionResults"] == ["credBlob": false])
        #expect(try results(for: made, #""getCredBlob": true"#) == ["getCredBlob": ""])
    }

    @Test func aLargeBlobIsWrittenReplacedAndRead() throws {
        let made = try create(#""largeBlob": {"support": "required"}"#)
        #expect(made["clientExtensionResults"]["largeBlob"] == ["supported": true])
        func largeBlob(_ input: String) throws -> JSON {
            try results(for: made, #""largeBlob": {\#(input)}"#)["largeBlob"]
        }
        #expect(try largeBlob(#""read": true"#) == .object([]))
        let longest = Base64.encodeForURL(Array(repeating: 1, count: Passkey.largeBlobLimit))
        for blob in [longest, "", "AQ"] {
            #expect(try largeBlob(#""write": "\#(blob)""#) == ["written": true])
            #expect(try largeBlob(#""read": true"#) == ["blob": blob])
        }
        #expect(try largeBlob(#""write": "\#(longest)A""#) == ["written": false])
        #expect(try largeBlob(#""read": true"#) == ["blob": "AQ"])
    }

    @Test func onlyADiscoverablePasskeyHasALargeBlob() throws {
        #expect(throws: WebAuthnError.self) {
            try create(#""largeBlob": {"support": "required"}"#, residentKey: "discouraged")
        }
        #expect(try user.passkeys.isEmpty)
        let made = try create(#""largeBlob": {}"#, residentKey: "discouraged")
        #expect(made["clientExtensionResults"]["largeBlob"] == ["supported": false])
        #expect(try results(for: made, #""largeBlob": {"write": "AQ"}"#)["largeBlob"] == ["written": false])
    }

    @Test func anRPIDInCapitalsFindsThePasskeyAndIsSignedAsWritten() throws {
        let made = try user.create(
            ConsentingUser.creationOptions.replacing(#""rp": {"#, with: #""rp": {"id": "Example.ORG", "#))
        #expect(try authenticatorData(of: made).isForRelyingParty("Example.ORG"))
        #expect(try user.passkeys.map(\.rpID) == ["example.org"])
        let used = try user.get(#"{"rpId": "EXAMPLE.org", "# + request(for: made).dropFirst())
        #expect(try authenticatorData(of: used).isForRelyingParty("EXAMPLE.org"))
    }

    @Test func aLetterThatOnlyLowersToASCIIIsNotTheSameDomain() throws {
        let options = try OptionReader.root(["rpId": "\u{212A}.example", "credentialId": "AQ"])
        #expect(throws: WebAuthnError.self) {
            try CredentialSignal(method: "signalUnknownCredential", options, origin: "https://k.example")
        }
    }
}
