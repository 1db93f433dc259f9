import FobText
import FoundationEssentials

/// A tenant's response, with its body parsed.
struct TenantResponse: Sendable {
    let status: Int
    /// The headers, by their names in lowercase.
    let headers: [String: String]
    /// The body, or `null` if it is not JSON.
    let json: JSON
    /// Whether the request had a DPoP proof.
    let requestHadProof: Bool

    init(_ response: TransportResponse, requestHadProof: Bool) {
        status = response.status
        headers = response.headers
        json = (try? JSON(parsing: Array(response.body))) ?? .null
        self.requestHadProof = requestHadProof
    }

    var isSuccess: Bool { (200..<300).contains(status) }

    /// The OAuth error code in the body, or an empty string.
    var oauthError: String { json["error"].string }

    /// Whether it has this error code. An authorization server puts one in the body, and an API in its challenge.
    func hasError(_ code: String) -> Bool {
        let challengeWords = challenge.split { "\"=, ".contains($0) }
        return oauthError == code || challengeWords.contains(code[...])
    }

    var asksForNewNonce: Bool {
        requestHadProof && !isSuccess && hasError("use_dpop_nonce") && headers["dpop-nonce"] != nil
    }

    /// Whether the server offers to accept DPoP tokens but not bearer tokens (RFC 9449, section 7.2).
    var acceptsOnlyDPoP: Bool {
        let schemes = challenge.split(separator: ",").compactMap { $0.split(separator: " ").first }
        return status == 401 && schemes.contains("dpop") && !schemes.contains("bearer")
    }

    /// The body of a response with the status 200, which must be a JSON object.
    ///
    /// - Parameter secrets: The secrets that the request held, which an error must not repeat.
    func object(hiding secrets: [String] = []) throws -> JSON {
        guard status == 200 else { throw Auth0Error(self, hiding: secrets) }
        guard case .object = json else { throw Auth0Error.unreadableResponse }
        return json
    }

    private var challenge: String { (headers["www-authenticate"] ?? "").lowercased() }
}
