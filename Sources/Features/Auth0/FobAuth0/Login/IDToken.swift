import FobCrypto
import FobLinux
import FobText

/// An OpenID Connect ID token that has not been verified.
package struct IDToken {
    private let parts: [String]

    /// The seconds by which this computer's clock may be ahead of the issuer's.
    private static let leeway = 60.0
    private static let minimumModulusBytes = 256

    package init(_ text: String) {
        parts = text.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
    }

    /// Verifies the token, and returns its claims.
    ///
    /// - Parameters:
    ///   - keys: The issuer's JSON web keys.
    ///   - nonce: The nonce of the login, or `nil` in the device flow, which has none.
    package func claims(
        signedBy keys: [JSON], issuer: String, clientID: String, nonce: String?, clock: WallClock = .system
    ) throws -> JSON {
        let claims = try signedClaims(keys: keys)

        let isFromIssuer = claims["iss"] == .string(issuer)
        try require(isFromIssuer, "Its ID token is from another issuer.")
        let namesUser = claims["sub"].string.nonBlank != nil
        try require(namesUser, "Its ID token names no user.")

        let audiences = claims["aud"].isArray ? claims["aud"].items : [claims["aud"]]
        let isAuthorizedParty = audiences.count == 1 || claims["azp"] == .string(clientID)
        let isForThisClient = audiences.contains(.string(clientID)) && isAuthorizedParty
        try require(isForThisClient, "Its ID token is for another application.")

        let expiry = Double(claims["exp"].string) ?? 0
        let hasIssueTime = Double(claims["iat"].string) != nil
        let isCurrent = hasIssueTime && expiry > clock.preciseNow - Self.leeway
        try require(isCurrent, "Its ID token has expired.", remedy: .checkClock)

        if let nonce {
            let isForThisLogin = claims["nonce"] == .string(nonce)
            try require(isForThisLogin, "Its ID token is for another login.")
        }
        return claims
    }

    private func signedClaims(keys: [JSON]) throws -> JSON {
        let decoded = parts.compactMap(Base64.decodeFromURL)
        let isWellFormed = parts.count == 3 && decoded.count == 3
        try require(isWellFormed, "Its ID token is missing or malformed.")
        let header = (try? JSON(parsing: decoded[0])) ?? .null
        try require(header["alg"] == .string("RS256"), "Its ID token is not signed with RS256.")

        let signedBytes = Array("\(parts[0]).\(parts[1])".utf8)
        let candidates = keys.filter { !header.has("kid") || $0["kid"] == header["kid"] }
        let isSignedByIssuer = candidates.compactMap(Self.rsaKey).contains {
            $0.isValidSignature(decoded[2], for: signedBytes)
        }
        try require(isSignedByIssuer, "Its ID token has a wrong signature.")
        return (try? JSON(parsing: decoded[1])) ?? .null
    }

    private static func rsaKey(_ jwk: JSON) -> PublicKey? {
        guard jwk["kty"].string == "RSA", let modulus = Base64.decodeFromURL(jwk["n"].string),
            let exponent = Base64.decodeFromURL(jwk["e"].string), modulus.count >= minimumModulusBytes
        else { return nil }
        return PublicKey(modulus: modulus, exponent: exponent)
    }

    private func require(_ condition: Bool, _ problem: Message, remedy: Auth0Remedy? = nil) throws {
        guard condition else {
            throw Auth0Error(.other, message: "The login cannot be trusted. \(problem)", remedy: remedy)
        }
    }
}
