import FobCrypto
import FobLinux
import FobText

/// An OpenID Connect ID token, not yet believed.
package struct IDToken {
    private let parts: [String]

    private static let leeway = 60.0

    package init(_ text: String) {
        parts = text.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
    }

    /// - Parameters:
    ///   - keys: The issuer's JSON web keys.
    ///   - nonce: `nil` in the device flow, which has none.
    package func claims(
        signedBy keys: [JSON], issuer: String, clientID: String, nonce: String?, clock: WallClock = .system
    ) throws -> JSON {
        func require(_ isMet: Bool, _ fault: String) throws {
            guard isMet else {
                throw Auth0Error(.other, "The login cannot be trusted: its ID token \(fault).")
            }
        }
        let decoded = parts.compactMap(Base64.decodeFromURL)
        try require(parts.count == 3 && decoded.count == 3, "is missing or malformed")
        let (header, claims) = (
            (try? JSON(parsing: decoded[0])) ?? .null, (try? JSON(parsing: decoded[1])) ?? .null
        )
        try require(header["alg"] == .string("RS256"), "is not signed with RS256")
        let isSigned = keys.contains { key in
            guard key["kty"].string == "RSA", !header.has("kid") || key["kid"] == header["kid"],
                let modulus = Base64.decodeFromURL(key["n"].string),
                let exponent = Base64.decodeFromURL(key["e"].string), modulus.count >= 256
            else { return false }
            return PublicKey(modulus: modulus, exponent: exponent).isValidSignature(
                decoded[2], for: Array("\(parts[0]).\(parts[1])".utf8))
        }
        try require(isSigned, "has a wrong signature")
        try require(
            claims["iss"] == .string(issuer) && claims["sub"].string.nonBlank != nil,
            "is from another issuer, or names nobody")
        let audiences = claims["aud"].isArray ? claims["aud"].items : [claims["aud"]]
        try require(
            audiences.contains(.string(clientID))
                && (audiences.count == 1 || claims["azp"] == .string(clientID)), "is for another application")
        try require(
            Double(claims["exp"].string) ?? 0 > clock.preciseNow - Self.leeway
                && Double(claims["iat"].string) != nil, "has expired. Check this computer's clock")
        try require(nonce.map { claims["nonce"] == .string($0) } != false, "is for another login")
        return claims
    }
}
