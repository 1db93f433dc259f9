import FobHTTPServer
import FobText

extension Response {
    static func sandboxPage(_ title: String, _ html: String, status: Int = 200) -> Response {
        Response(
            status, title: "Sandbox: \(title)",
            html: "<p>This is Fob's sandbox, not a real Auth0 tenant.\(html)")
    }

    /// An error of the authorization server (RFC 6749, section 5.2).
    static func oauthError(_ status: Int, _ code: String, _ description: String) -> Response {
        Response(status, json: ["error": code, "error_description": "\(description) (sandbox)"])
    }
}

/// An error in the format of the My Account API.
struct APIError: Error {
    private(set) var response: Response

    /// - Parameter number: The last digit of Auth0's code, as in `A0E-400-0003`.
    init(_ status: Int, number: Int, _ detail: String, field: String? = nil) {
        let json: JSON = [
            "type": "https://auth0.com/api-errors/A0E-\(status)-000\(number)", "status": status,
            "title": "Sandbox error", "detail": detail,
        ]
        let fieldErrors: [JSON]? = field.map {
            [["detail": "\($0) is missing, unknown or not valid", "pointer": "/\($0)"]]
        }
        response = Response(status, json: json.adding(["validation_errors": fieldErrors]))
    }

    init(invalidField field: String) {
        self.init(400, number: 3, "Invalid request payload input", field: field)
    }

    static let invalidToken = APIError(401, number: 3, "Invalid Token")
    static let invalidSession = APIError(400, number: 1, "Invalid or expired auth_session")

    /// An invalid token, with a challenge that offers only DPoP (RFC 9449, section 7.1).
    static func dpopChallenge(error: String, nonce: String? = nil) -> APIError {
        var apiError = invalidToken
        apiError.response.headers["WWW-Authenticate"] = "DPoP error=\"\(error)\", algs=\"ES256\""
        apiError.response.headers["DPoP-Nonce"] = nonce
        return apiError
    }
}
