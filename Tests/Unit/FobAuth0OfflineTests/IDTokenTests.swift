import FobAuth0
import FobCrypto
import FobLinux
import FobText
import Testing

struct IDTokenTests {
    /// Generating an RSA key is slow, so the tests share one.
    private static let issuerKey = Result { try SigningKey(generating: .rs256) }

    /// Verifies a token that is valid except for the given changes.
    private func verify(header: JSON = [:], claims: JSON = [:], signer: SigningKey? = nil) throws -> JSON {
        let validHeader: JSON = ["alg": "RS256", "kid": "k"]
        let validClaims: JSON = [
            "iss": "https://a/", "sub": "me", "aud": "app", "iat": 900, "exp": 950, "nonce": "n",
        ]
        let signedText = [validHeader.merging(header), validClaims.merging(claims)]
            .map { Base64.encodeForURL(Array($0.text.utf8)) }.joined(separator: ".")
        let issuerKey = try Self.issuerKey.get()
        let signature = try (signer ?? issuerKey).sign(Array(signedText.utf8))
        let numbers = try issuerKey.publicComponents().map(Base64.encodeForURL)
        return try IDToken("\(signedText).\(Base64.encodeForURL(signature))").claims(
            signedBy: [["kty": "RSA", "kid": "k", "n": numbers[0], "e": numbers[1]]], issuer: "https://a/",
            clientID: "app", nonce: "n", clock: WallClock { 1000 })
    }

    @Test func aValidTokenGivesItsClaims() throws {
        #expect(try verify()["sub"].string == "me")
        #expect(try verify(claims: ["aud": ["app", "b"], "azp": "app"])["sub"].string == "me")
    }

    @Test func aWrongHeaderIsRejected() {
        for header in [["alg": "none"], ["alg": "HS256"], ["kid": "x"]] as [JSON] {
            #expect(throws: Auth0Error.self, "\(header.text)") { try verify(header: header) }
        }
    }

    @Test func anotherKeysSignatureIsRejected() throws {
        let otherKey = try SigningKey(generating: .rs256)
        #expect(throws: Auth0Error.self) { try verify(signer: otherKey) }
    }

    @Test func aWrongClaimIsRejected() {
        let changes: [JSON] = [
            ["iss": "https://a"], ["sub": nil], ["aud": "b"], ["aud": ["app", "b"]], ["exp": 939],
            ["exp": nil],
            ["iat": nil], ["nonce": "m"], ["nonce": nil],
        ]
        for claims in changes {
            #expect(throws: Auth0Error.self, "\(claims.text)") { try verify(claims: claims) }
        }
    }
}
