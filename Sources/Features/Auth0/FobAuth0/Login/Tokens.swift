import FobLinux
import FobText

/// One user's login, as a ``TokenStore`` holds it.
package struct Tokens: Sendable {
    /// The user's ID at the tenant.
    let subject: String
    /// The user's email address or name.
    package let user: String
    var accessToken: AccessToken
    var refreshToken: String?
    /// The refresh tokens of earlier logins, which are valid until they are revoked.
    ///
    /// Revoking one can end the newer logins too, so that waits until the user logs out.
    var formerRefreshTokens: [String] = []
    /// The tokens from step-ups. Each has only the scopes of the action that needed it.
    var stepUpTokens: [AccessToken] = []
    /// The ID of the browser's session at the tenant.
    var sessionID: String?
    var dpopKey: DPoPKey?
    /// Whether the last refresh failed because the login had expired or been revoked.
    package var hasEnded = false

    static let formerRefreshTokenLimit = 20

    var allRefreshTokens: [String] { formerRefreshTokens + [refreshToken].compactMap(\.self) }

    /// Reads the token endpoint's response to a login.
    init(_ response: JSON, subject: String, user: String, dpopKey: DPoPKey? = nil) throws {
        self.subject = subject
        self.user = user
        self.dpopKey = dpopKey
        accessToken = try AccessToken(response, defaultScope: nil, hasDPoPKey: dpopKey != nil)
        refreshToken = response["refresh_token"].string.nonBlank
    }

    /// Applies the response to a refresh, which may leave out what has not changed.
    mutating func applyRefresh(_ response: JSON) throws {
        accessToken = try AccessToken(response, defaultScope: accessToken.scope, hasDPoPKey: dpopKey != nil)
        refreshToken = response["refresh_token"].string.nonBlank ?? refreshToken
        hasEnded = false
    }

    /// Adds the access token of a step-up for `scope`. The login's own tokens stay, though Auth0 may refuse them again.
    mutating func addStepUp(_ stepUp: Tokens, scope: String) {
        var token = stepUp.accessToken
        token.scope = token.scope ?? scope
        stepUpTokens.removeAll { !$0.isFresh || $0.scope == token.scope }
        stepUpTokens.append(token)
        formerRefreshTokens = (formerRefreshTokens + stepUp.allRefreshTokens).suffix(
            Self.formerRefreshTokenLimit)
        sessionID = stepUp.sessionID ?? sessionID
        dpopKey = stepUp.dpopKey ?? dpopKey
    }

    /// Stops using a token that the API has rejected.
    mutating func discard(_ rejectedToken: String) {
        let isCurrent = ([accessToken] + stepUpTokens).contains { $0.value == rejectedToken }
        // Otherwise another process has already replaced it.
        guard isCurrent else { return }
        // The API is tried only once more, so that try gets a new token and not another old one.
        stepUpTokens = []
        accessToken.expiresAt = 0
    }

    /// A token for `scope` that needs no refresh. One from a step-up is preferred, since the action needed it before.
    func freshToken(for scope: String) -> AccessToken? {
        let stepUpToken = stepUpTokens.last { $0.isFresh && Scope.contains($0.scope ?? "", allOf: scope) }
        return stepUpToken ?? (accessToken.isFresh ? accessToken : nil)
    }

    func credentials(with token: AccessToken) -> Credentials {
        guard token.isBoundToKey, let dpopKey else {
            return Credentials(accessToken: token.value, scope: token.scope)
        }
        return Credentials(
            accessToken: token.value, scope: token.scope,
            makeProof: dpopKey.proofMaker(accessToken: token.value))
    }
}

// These field names are stored in vaults and in apps' token stores. Those that 0.1.0 lacks are written only if set.
extension Tokens {
    package init?(storedText text: String) {
        guard let json = try? JSON(parsing: text), let accessToken = AccessToken(stored: json) else {
            return nil
        }
        self.accessToken = accessToken
        subject = json["sub"].string
        user = json["user"].string
        refreshToken = json["refresh_token"].string.nonBlank
        formerRefreshTokens = json["former"].items.map(\.string)
        stepUpTokens = json["step_up"].items.compactMap(AccessToken.init(stored:))
        sessionID = json["sid"].string.nonBlank
        dpopKey = DPoPKey(storedText: json["dpop_key"].string)
        hasEnded = json["ended"].isTrue
    }

    var storedText: String {
        let required: JSON = [
            "sub": subject, "user": user, "access_token": accessToken.value, "refresh_token": refreshToken,
            "scope": accessToken.scope, "expires_at": accessToken.expiresAt, "former": formerRefreshTokens,
        ]
        let json = required.adding([
            "dpop": accessToken.isBoundToKey ? true : nil,
            "dpop_key": dpopKey?.storedText,
            "step_up": stepUpTokens.isEmpty ? nil : stepUpTokens.map(\.storedJSON),
            "sid": sessionID,
            "ended": hasEnded ? true : nil,
        ])
        return json.text
    }
}
