import FobCrypto
import FobHTTPServer
import FobText

/// The sandbox's OpenID Connect provider. Extensions hold its login pages and its token endpoint.
struct AuthorizationServer {
    let signingKey: SigningKey
    var tokens = IssuedTokens()
    var proofs = DPoPVerifier()
    var authorizationCodes: [String: AuthorizationGrant] = [:]
    var deviceCodes: [String: AuthorizationGrant] = [:]
    /// The sandbox has one user, and takes all their browsers to share one session.
    var browserSessionID: String?
    /// Whether the browser's session needs a second factor before it can approve a login.
    var sessionNeedsSecondFactor = false
    /// How often a second factor has been demanded. Passing one does nothing for the grants from before the demand.
    private(set) var secondFactorDemandCount = 0

    static let keyID = "sandbox"

    init() throws { signingKey = try SigningKey(generating: .rs256) }

    /// Acts as Auth0 does once the user's last second factor is too old.
    mutating func requireSecondFactor() {
        sessionNeedsSecondFactor = true
        secondFactorDemandCount += 1
        tokens.revokeAccessTokens()
    }

    mutating func respond(to request: Request, at origin: String, account: inout SandboxAccount) -> Response {
        let fields = Self.fields(of: request)
        if request.path.hasPrefix("/oauth/"), fields["client_id"] != Sandbox.clientID {
            return .oauthError(401, "invalid_client", "Unknown client")
        }
        switch (request.method, request.path) {
        case ("GET", "/.well-known/openid-configuration"): return Self.discoveryDocument(at: origin)
        case ("GET", "/.well-known/jwks.json"): return publicKeys
        case (_, "/authorize"): return authorize(request, account: &account)
        case (_, "/activate"): return activateDevice(request, account: &account)
        case (_, "/oidc/logout"): return logOut(request)
        case ("POST", "/oauth/device/code"): return issueDeviceCode(fields, at: origin)
        case ("POST", "/oauth/token"): return issueTokens(for: request, fields: fields, at: origin)
        case ("POST", "/oauth/revoke"):
            tokens.revoke(refreshToken: fields["token"] ?? "")
            return Response(200)
        default: return .sandboxPage("Not Found", "", status: 404)
        }
    }

    /// Auth0 accepts JSON wherever OAuth has a form.
    private static func fields(of request: Request) -> [String: String] {
        guard request.hasJSONBody else { return request.fields }
        let members = (try? JSON(parsing: request.body))?.members ?? []
        return Dictionary(members.map { ($0.key, $0.value.string) }) { _, last in last }
    }

    private static func discoveryDocument(at origin: String) -> Response {
        Response(
            200,
            json: [
                "issuer": "\(origin)/",
                "authorization_endpoint": "\(origin)/authorize",
                "token_endpoint": "\(origin)/oauth/token",
                "device_authorization_endpoint": "\(origin)/oauth/device/code",
                "revocation_endpoint": "\(origin)/oauth/revoke",
                "end_session_endpoint": "\(origin)/oidc/logout",
                "jwks_uri": "\(origin)/.well-known/jwks.json",
                "dpop_signing_alg_values_supported": ["ES256"],
            ])
    }

    private var publicKeys: Response {
        let numbers = ((try? signingKey.publicComponents()) ?? []).map(Base64.encodeForURL)
        let key: JSON = [
            "kty": "RSA", "alg": "RS256", "use": "sig", "kid": Self.keyID, "n": numbers.first,
            "e": numbers.last,
        ]
        return Response(200, json: ["keys": [key]])
    }
}

extension Request {
    var hasJSONBody: Bool { (headers["content-type"] ?? "").hasPrefix("application/json") }
}
