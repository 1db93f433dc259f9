import FobCrypto
import FobLinux
import FobOTP
import FobTestSupport
import FobText
import Testing

@Suite(.enabled(if: Corpus.isPresent, "FOB_CORPUS is not set")) struct PublicKeyTests {
    private func bytes(_ hex: JSON) throws -> [UInt8] { try Secret(hex: hex.string).revealBytes() }

    /// The `openssl` command verifies each of WebAuthn's sample sign-ins with the key that Fob reads from the registration.
    @Test func openSSLAcceptsThePublicKeysThatFobExtracts() throws {
        let ceremonies = try JSON(parsing: Corpus.path("webauthn/vectors.json").bytes())["ceremonies"].items
        let scratch = try ScratchFolder()
        var verifiedCount = 0
        for ceremony in ceremonies {
            let object = try CBOR(bytes(ceremony["registration"]["attestationObject"]))
            let credential = try #require(try AuthenticatorData(object["authData"]?.asBytes ?? []).credential)
            // Fob gives no DER for an algorithm that it does not know.
            guard let der = credential.publicKey.der else { continue }
            let signIn = ceremony["authentication"]
            let message = try bytes(signIn["authenticatorData"]) + sha256(bytes(signIn["clientDataJSON"]))
            let outcome = try run([
                "openssl", "pkeyutl", "-verify", "-pubin", "-keyform", "DER", "-rawin",
                "-inkey", scratch.file("key", bytes: der).description,
                "-in", scratch.file("message", bytes: message).description,
                "-sigfile", scratch.file("signature", bytes: bytes(signIn["signature"])).description,
            ])
            #expect(outcome.status == 0, "\(ceremony["id"])")
            verifiedCount += 1
        }
        #expect(verifiedCount == 12)
    }
}
