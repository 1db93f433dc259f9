import FobHTTPServer
import FobLinux
import FobText

/// What an access token allows.
enum Access {
    case everything
    case granted(AuthorizationGrant)

    func hasScope(_ name: String) -> Bool {
        switch self {
        case .everything: true
        case .granted(let grant): grant.hasScope(name)
        }
    }
}

/// The access tokens and refresh tokens that the sandbox has issued.
struct IssuedTokens {
    /// A bearer token that never expires, for clients that cannot log in.
    let permanentToken = Base64.randomToken()
    /// Whether logins must use DPoP.
    var requiresDPoP = false
    private var accessTokens: [String: (grant: AuthorizationGrant, expiresAt: UnixTime)] = [:]
    private var refreshTokens: [String: (grant: AuthorizationGrant, isUsed: Bool)] = [:]
    private var apiProofs = DPoPVerifier()

    static let lifetime: UInt64 = 600

    mutating func issueAccessToken(for grant: AuthorizationGrant) -> String {
        let token = Base64.randomToken()
        accessTokens[token] = (grant, WallClock.system.now + Self.lifetime)
        return token
    }

    mutating func issueRefreshToken(for grant: AuthorizationGrant) -> String {
        let token = Base64.randomToken()
        refreshTokens[token] = (grant, false)
        return token
    }

    /// The grant of an unused refresh token. A token that is presented again has been stolen, so its login is revoked.
    mutating func grant(ofRefreshToken token: String) -> AuthorizationGrant? {
        guard let (grant, isUsed) = refreshTokens[token] else { return nil }
        if isUsed { revoke(refreshToken: token) }
        return isUsed ? nil : grant
    }

    mutating func markUsed(refreshToken: String) { refreshTokens[refreshToken]?.isUsed = true }

    /// Revokes every token of the login that a refresh token belongs to.
    mutating func revoke(refreshToken: String) {
        guard let family = refreshTokens[refreshToken]?.grant.family else { return }
        refreshTokens = refreshTokens.filter { $0.value.grant.family != family }
        accessTokens = accessTokens.filter { $0.value.grant.family != family }
    }

    mutating func revokeAccessTokens() { accessTokens = [:] }

    mutating func revokeAll() {
        accessTokens = [:]
        refreshTokens = [:]
    }

    /// Checks the token of a request to the My Account API, and its proof if the token is bound to a key.
    mutating func authenticate(_ request: Request, at origin: String) throws(APIError) -> Access {
        let words = (request.headers["authorization"] ?? "").split(separator: " ").map(String.init)
        guard words.count == 2 else { throw .invalidToken }
        let scheme = words[0]
        let token = words[1]
        if scheme == "Bearer", token == permanentToken { return .everything }

        guard let (grant, expiresAt) = accessTokens[token], expiresAt > WallClock.system.now,
            grant.isForMyAccountAPI
        else { throw .invalidToken }
        guard let boundThumbprint = grant.dpopThumbprint else {
            guard !requiresDPoP else { throw .dpopChallenge(error: "invalid_token") }
            guard scheme == "Bearer" else { throw .invalidToken }
            return .granted(grant)
        }

        guard scheme == "DPoP" else { throw .dpopChallenge(error: "invalid_token") }
        let thumbprint: String
        do {
            thumbprint = try apiProofs.verify(request, at: origin, accessToken: token)
        } catch {
            switch error {
            case .missingNonce: throw .dpopChallenge(error: "use_dpop_nonce", nonce: apiProofs.nonce)
            case .invalidProof: throw .dpopChallenge(error: "invalid_dpop_proof")
            }
        }
        guard thumbprint == boundThumbprint else { throw .dpopChallenge(error: "invalid_token") }
        return .granted(grant)
    }
}
