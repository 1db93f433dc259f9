import FobCrypto
import FobLinux
import FobOTP
import FobPasskeys
import FobTestSupport
import FobText
import FobVault
import Testing

private func corpus(_ name: String) throws -> JSON {
    try JSON(parsing: Corpus.path("webauthn/\(name).json").bytes())
}

extension JSON {
    fileprivate var hexBytes: [UInt8] { (try? Secret(hex: string).revealBytes()) ?? [] }
}

/// Compares Fob with the test vectors of the WebAuthn specification.
@Suite(.enabled(if: Corpus.isPresent, "FOB_CORPUS is not set")) struct VectorTests {
    /// Each prefix is a PKCS #8 key without its 32 secret bytes.
    private static let ed25519Prefix = "302e020100300506032b657004220420"
    private static let p256Prefix = "3041020100301306072a8648ce3d020106082a8648ce3d030107042730250201010420"

    @Test func eachOriginMayUseExactlyTheExpectedRPIDs() throws {
        let cases = try corpus("rp-id-cases").items
        for item in cases {
            let origin = try? WebOrigin(item["origin"].string)
            let isAllowed = origin.map { item["rpId"] == .null || $0.owns(item["rpId"].string) } ?? false
            #expect(isAllowed == item["allowed"].isTrue, "\(item.text)")
        }
        #expect(cases.count == 39)
    }

    @Test func everyRegistrationIsRead() throws {
        let ceremonies = try corpus("vectors")["ceremonies"].items
        for ceremony in ceremonies {
            let registration = ceremony["registration"]
            let object = try CBOR(registration["attestationObject"].hexBytes)
            #expect(object.encoded == registration["attestationObject"].hexBytes)
            let credential = try #require(try AuthenticatorData(object["authData"]?.asBytes ?? []).credential)
            #expect(credential.id == registration["credential_id"].hexBytes)
            #expect(credential.publicKey.algorithm == ceremony["alg"].integer)
        }
        #expect(ceremonies.count == 15)
    }

    @Test(arguments: [("webauthn.create", "registration"), ("webauthn.get", "authentication")])
    func theClientDataHasTheSameBytes(type: String, partName: String) throws {
        // Fob never answers a cross-origin frame, so those vectors do not apply.
        let ceremonies = try corpus("vectors")["ceremonies"].items.filter {
            !$0["id"].string.hasSuffix("Origin")
        }
        try #require(!ceremonies.isEmpty)
        for part in ceremonies.map({ $0[partName] }) {
            let ours = try WebOrigin("https://example.org").clientData(
                type: type, challenge: part["challenge"].hexBytes)
            // Some vectors have one more member before the closing brace.
            let expectedStart = part.has("extraData_random") ? ours.dropLast() : ours
            #expect(part["clientDataJSON"].hexBytes.starts(with: expectedStart))
        }
    }

    @Test(arguments: ["none-es256", "none-es256-long-credential-id", "packed-eddsa"])
    func theVaultProducesTheSameBytes(name: String) throws {
        let ceremony = try #require(
            try corpus("vectors")["ceremonies"].items.first { $0["id"].string == name })
        let registration = ceremony["registration"]
        let signIn = ceremony["authentication"]
        let pkcs8 =
            registration.has("private_key")
            ? Self.ed25519Prefix + registration["private_key"].string
            : Self.p256Prefix + registration["credential_private_key"].string
        var passkey = try Passkey(
            credentialID: registration["credential_id"].hexBytes, rpID: "example.org", userHandle: [1],
            userName: "", displayName: "", key: SigningKey(pkcs8: Secret(hex: pkcs8)))

        func expectSameData(as theirs: [UInt8], aaguid: [UInt8]?) throws {
            let flags = try AuthenticatorData(theirs).flags
            passkey.isBackupEligible = flags.contains(.backupEligible)
            passkey.isBackedUp = flags.contains(.backedUp)
            let ours = try AuthenticatorData(
                for: passkey, isVerified: flags.contains(.userVerified), aaguid: aaguid)
            #expect(ours.bytes == theirs)
        }
        let object = try CBOR(registration["attestationObject"].hexBytes)
        try expectSameData(as: object["authData"]?.asBytes ?? [], aaguid: registration["aaguid"].hexBytes)
        try expectSameData(as: signIn["authenticatorData"].hexBytes, aaguid: nil)

        // An ECDSA signature is random, so only an Ed25519 one can be compared.
        guard passkey.key.algorithm == .ed25519 else { return }
        let message = try signIn["authenticatorData"].hexBytes + sha256(signIn["clientDataJSON"].hexBytes)
        #expect(try passkey.key.sign(message) == signIn["signature"].hexBytes)
    }

    @Test func theVaultProducesTheSamePRFOutputs() throws {
        let vectors = try corpus("vectors")["prf"]
        let user = try ConsentingUser()
        var passkey = try Passkey.sample()
        passkey.prfSecret = Secret(vectors["shared"]["authenticator_cred_random"].hexBytes)
        try user.save(passkey)
        try #require(!vectors["cases"].items.isEmpty)
        for item in vectors["cases"].items {
            func values(_ prefix: String) -> JSON {
                let names = ["first", "second"].filter { item.has(prefix + $0) }
                return .object(
                    names.map { JSON.Member($0, .string(Base64.encodeForURL(item[prefix + $0].hexBytes))) })
            }
            let credential = try user.get(
                #"{"challenge": "", "extensions": {"prf": {"eval": \#(values("prf_eval_").text)}}}"#)
            #expect(credential["clientExtensionResults"]["prf"]["results"] == values("prf_results_"))
        }
    }
}
