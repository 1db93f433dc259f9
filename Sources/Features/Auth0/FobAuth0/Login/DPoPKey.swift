import FobCrypto
import FobLinux
import FobOTP
import FobText
import FoundationEssentials

/// The P-256 key that a login's tokens are bound to, so that a stolen token is useless without it (RFC 9449).
struct DPoPKey: Sendable {
    private let key: SigningKey

    init() throws { key = try SigningKey(generating: .es256) }

    init?(storedText: String) {
        guard let pkcs8 = Base64.decodeFromURL(storedText), !pkcs8.isEmpty else { return nil }
        key = SigningKey(.es256, pkcs8: Secret(pkcs8))
    }

    var storedText: String { Base64.encodeForURL(key.pkcs8.revealBytes()) }

    /// The JWK thumbprint (RFC 7638), which binds an authorization code to this key.
    func thumbprint() throws -> String {
        // The hashed text must have its members in this order, and no white space.
        let jwk = try publicJWK()
        return try Self.hash(
            #"{"crv":"P-256","kty":"EC","x":"\#(jwk["x"].string)","y":"\#(jwk["y"].string)"}"#)
    }

    /// - Parameter accessToken: The token that is sent with the proofs, or `nil` for the token endpoint.
    func proofMaker(accessToken: String? = nil) -> Credentials.ProofMaker {
        { method, url, nonce in try proof(method: method, url: url, nonce: nonce, accessToken: accessToken) }
    }

    private func proof(method: String, url: URL, nonce: String?, accessToken: String?) throws -> String {
        let header: JSON = ["typ": "dpop+jwt", "alg": "ES256", "jwk": try publicJWK()]
        let urlWithoutQuery = String(url.absoluteString.prefix { $0 != "?" && $0 != "#" })
        let requiredClaims: JSON = [
            "jti": Base64.randomToken(), "htm": method, "htu": urlWithoutQuery, "iat": WallClock.system.now,
        ]
        let claims = requiredClaims.adding(["nonce": nonce, "ath": try accessToken.map(Self.hash)])
        let signedText = [header, claims].map { Base64.encodeForURL(Array($0.text.utf8)) }.joined(
            separator: ".")
        let signature = try ES256Signature.raw(fromDER: key.sign(Array(signedText.utf8)))
        return "\(signedText).\(Base64.encodeForURL(signature))"
    }

    private func publicJWK() throws -> JSON {
        let coordinates = try key.publicComponents().map(Base64.encodeForURL)
        return ["crv": "P-256", "kty": "EC", "x": coordinates.first, "y": coordinates.last]
    }

    private static func hash(_ text: String) throws -> String {
        Base64.encodeForURL(try sha256(Array(text.utf8)))
    }
}
