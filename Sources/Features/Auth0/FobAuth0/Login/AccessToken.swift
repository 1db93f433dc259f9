import FobLinux
import FobText

/// An access token, with what the token endpoint said about it.
struct AccessToken: Sendable {
    let value: String
    var scope: String?
    var expiresAt: UnixTime
    /// Whether it must be sent with a DPoP proof. A tenant without DPoP ignores proofs, and issues bearer tokens.
    let isBoundToKey: Bool

    /// The seconds that a token must have left, so that it does not expire on its way.
    private static let expiryMargin: UInt64 = 30
    private static let defaultLifetime: UInt64 = 300

    var isFresh: Bool { expiresAt > WallClock.system.now + Self.expiryMargin }

    init(_ response: JSON, defaultScope: String?, hasDPoPKey: Bool) throws {
        guard let value = response["access_token"].string.nonBlank else {
            throw Auth0Error.unreadableResponse
        }
        switch response["token_type"].string.lowercased() {
        case "bearer": isBoundToKey = false
        case "dpop" where hasDPoPKey: isBoundToKey = true
        case "dpop": throw Auth0Error.dpopRequired
        default: throw Auth0Error.unreadableResponse
        }
        self.value = value
        scope = response["scope"].string.nonBlank ?? defaultScope
        let lifetime = UInt64(response["expires_in"].string) ?? Self.defaultLifetime
        expiresAt = WallClock.system.now.addingSaturating(lifetime)
    }

    init?(stored json: JSON) {
        guard let expiresAt = UnixTime(json["expires_at"].string) else { return nil }
        self.expiresAt = expiresAt
        value = json["access_token"].string
        scope = json["scope"].string.nonBlank
        isBoundToKey = json["dpop"].isTrue
    }

    var storedJSON: JSON {
        ["access_token": value, "scope": scope, "expires_at": expiresAt, "dpop": isBoundToKey]
    }
}
