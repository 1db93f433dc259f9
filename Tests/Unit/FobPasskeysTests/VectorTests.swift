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
    fileprivate var bytes: [UInt8] { (try? Secret(hex: string).revealBytes()) ?? [] }
}

@Suite(.enabled(if: Corpus.isPresent, "FOB_CORPUS is not set")) struct VectorTests {
    @Test func rpIDsAreJudgedAsTheCasesSay() throws {
        let cases = try corpus("rp-id-cases").items
        for item in cases {
            let origin = try? WebOrigin(item["origin"].string)
            #expect(
                (item["rpId"] == .null ? origin != nil : origin?.owns(item["rpId"].string) == true)
                    == item["allowed"].isTrue, "\(item.text)")
        }
        #expect(cases.count == 39)
    }

    /// OpenSSL must accept each signature under the public key that Fob reads from the registration.
    @Test func everyRegistrationIsReadAndEverySignInVerifies() throws {
        let (ceremonies, scratch) = (try corpus("vectors")["ceremonies"].items, try ScratchFolder())
        var verified = 0
        for ceremony in ceremonies {
            let (made, used) = (ceremony["registration"], ceremony["authentication"])
            let object = try CBOR(made["attestationObject"].bytes)
            #expect(object.encoded == made["attestationObject"].bytes)
            let credential = try #require(try AuthenticatorData(object["authData"]?.asBytes ?? []).credential)
            #expect(
                credential.id == made["credential_id"].bytes
                    && credential.publicKey.algorithm == ceremony["alg"].integer)
            for (type, part) in [("webauthn.create", made), ("webauthn.get", used)]
            where !ceremony["id"].string.hasSuffix("Origin") {
                let ours = try WebOrigin("https://example.org").clientData(
                    type: type, challenge: part["challenge"].bytes)
                #expect(
                    part["clientDataJSON"].bytes.starts(
                        with: part.has("extraData_random") ? ours.dropLast() : ours))
            }
            guard let der = credential.publicKey.der else { continue }
            let message =
                try used["authenticatorData"].bytes
                + OpenSSL.digest(.sha256, of: Secret(used["clientDataJSON"].bytes)).revealBytes()
            let files = try [("-inkey", der), ("-in", message), ("-sigfile", used["signature"].bytes)].flatMap
            { [$0, try scratch.file($0, bytes: $1).description] }
            #expect(
                try run(["openssl", "pkeyutl", "-verify", "-pubin", "-keyform", "DER", "-rawin"] + files)
                    .status == 0, "\(ceremony["id"])")
            verified += 1
        }
        #expect((ceremonies.count, verified) == (15, 12))
    }

    @Test(arguments: ["none-es256", "none-es256-long-credential-id", "packed-eddsa"])
    func theVaultMakesTheSameBytes(name: String) throws {
        let ceremony = try #require(
            try corpus("vectors")["ceremonies"].items.first { $0["id"].string == name })
        let (made, used) = (ceremony["registration"], ceremony["authentication"])
        let pkcs8 =
            made.has("private_key")
            ? "302e020100300506032b657004220420" + made["private_key"].string
            : "3041020100301306072a8648ce3d020106082a8648ce3d030107042730250201010420"
                + made["credential_private_key"].string
        var passkey = try Passkey(
            credentialID: made["credential_id"].bytes, rpID: "example.org", userHandle: [1], userName: "",
            displayName: "", key: SigningKey(pkcs8: Secret(hex: pkcs8)))
        for (theirs, aaguid) in [
            (try CBOR(made["attestationObject"].bytes)["authData"]?.asBytes ?? [], made["aaguid"].bytes),
            (used["authenticatorData"].bytes, nil),
        ] {
            let flags = try AuthenticatorData(theirs).flags
            (passkey.isBackupEligible, passkey.isBackedUp) = (
                flags.contains(.backupEligible), flags.contains(.backedUp)
            )
            #expect(
                try AuthenticatorData(for: passkey, isVerified: flags.contains(.userVerified), aaguid: aaguid)
                    .bytes == theirs)
        }
        guard passkey.key.algorithm == .ed25519 else { return }
        let hash = try OpenSSL.digest(.sha256, of: Secret(used["clientDataJSON"].bytes)).revealBytes()
        #expect(try passkey.key.sign(used["authenticatorData"].bytes + hash) == used["signature"].bytes)
    }

    @Test func prfOutputsAreThoseOfTheSpecification() throws {
        let (prf, person) = (try corpus("vectors")["prf"], try Person())
        var passkey = try Passkey.sample()
        passkey.prfSecret = Secret(prf["shared"]["authenticator_cred_random"].bytes)
        _ = try person.test.vault.update { try $0.register(passkey, at: 1) }
        for item in prf["cases"].items {
            func values(_ prefix: String) -> JSON {
                .object(
                    ["first", "second"].filter { item.has(prefix + $0) }.map {
                        JSON.Member($0, .string(Base64.encodeForURL(item[prefix + $0].bytes)))
                    })
            }
            let credential = try person.get(
                #"{"challenge": "", "extensions": {"prf": {"eval": \#(values("prf_eval_").text)}}}"#)
            #expect(credential["clientExtensionResults"]["prf"]["results"] == values("prf_results_"))
        }
    }
}
