import FobCrypto
import FobHTTPServer
import FobLinux
import FobText

/// Checks DPoP proofs for one server (RFC 9449, section 4.3).
struct DPoPVerifier {
    enum Problem: Error {
        case invalidProof
        /// The proof is valid, but lacks the server's nonce.
        case missingNonce
    }

    let nonce = Base64.randomToken()
    /// The issue times of recent proofs by their IDs, so that none is accepted twice.
    private var usedProofs: [String: Double] = [:]

    /// The seconds by which a proof's issue time may differ from the server's clock.
    private static let maximumAge = 300.0

    /// Returns the thumbprint of the key that signed the request's proof.
    ///
    /// - Parameter accessToken: The token that the proof must be made for, if the request has one.
    mutating func verify(_ request: Request, at origin: String, accessToken: String? = nil) throws(Problem)
        -> String
    {
        guard let (claims, thumbprint) = Self.signedClaims(in: request.headers["dpop"] ?? "") else {
            throw .invalidProof
        }
        let now = WallClock.system.preciseNow
        usedProofs = usedProofs.filter { now - $0.value <= Self.maximumAge }

        let issueTime = Double(claims["iat"].string) ?? 0
        let id = claims["jti"].string
        // The request's path arrives percent-decoded.
        let isForThisURL = PercentCoding.decode(claims["htu"].string.utf8) == origin + request.path
        let isForThisMethod = claims["htm"].string == request.method
        let isForThisToken = accessToken.map { Self.hash($0) == claims["ath"].string } ?? true
        let isRecent = abs(now - issueTime) <= Self.maximumAge
        let isUnused = !id.isEmpty && usedProofs[id] == nil
        guard isForThisURL, isForThisMethod, isForThisToken, isRecent, isUnused else { throw .invalidProof }
        guard claims["nonce"].string == nonce else { throw .missingNonce }

        usedProofs[id] = issueTime
        return thumbprint
    }

    /// The claims of a proof that is signed by the key in its own header.
    private static func signedClaims(in proof: String) -> (claims: JSON, thumbprint: String)? {
        let parts = proof.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
        let decoded = parts.compactMap(Base64.decodeFromURL)
        guard parts.count == 3, decoded.count == 3, let header = try? JSON(parsing: decoded[0]),
            let claims = try? JSON(parsing: decoded[1]),
            let signature = ES256Signature.der(fromRaw: decoded[2]),
            header["typ"].string == "dpop+jwt", header["alg"].string == "ES256"
        else { return nil }

        let jwk = header["jwk"]
        let isPublicP256Key = jwk["kty"].string == "EC" && jwk["crv"].string == "P-256" && !jwk.has("d")
        guard isPublicP256Key, let x = Base64.decodeFromURL(jwk["x"].string),
            let y = Base64.decodeFromURL(jwk["y"].string),
            PublicKey(x: x, y: y).isValidSignature(signature, for: Array("\(parts[0]).\(parts[1])".utf8))
        else { return nil }

        // RFC 7638 hashes these members in this order, with no white space.
        let canonicalKey = #"{"crv":"P-256","kty":"EC","x":\#(jwk["x"].text),"y":\#(jwk["y"].text)}"#
        return hash(canonicalKey).map { (claims, $0) }
    }

    private static func hash(_ text: String) -> String? {
        (try? sha256(Array(text.utf8))).map(Base64.encodeForURL)
    }
}
