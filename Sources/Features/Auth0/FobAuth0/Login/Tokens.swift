import FobLinux
import FobText

/// One user's login.
package struct Tokens: Sendable {
    let subject: String
    package let user: String
    let accessToken: String
    let refreshToken: String?
    let scope: String?
    let expiresAt: UnixTime
    /// Those of earlier logins, which hold until they are revoked. Revoking one can end the others, so that waits for the logout.
    var formerRefreshTokens: [String]

    var allRefreshTokens: [String] { formerRefreshTokens + [refreshToken].compactMap(\.self) }
    var credentials: Credentials { Credentials(accessToken: accessToken, scope: scope) }

    /// From the token endpoint's answer, which at a refresh may leave out what has not changed.
    init(_ answer: JSON, subject: String, user: String, following old: Tokens? = nil) throws {
        guard let token = answer["access_token"].string.nonBlank else { throw Auth0Error.unreadable }
        guard answer["token_type"].string.lowercased() == "bearer" else { throw Auth0Error.needsDPoP }
        (self.subject, self.user, accessToken) = (subject, user, token)
        (refreshToken, scope) = (
            answer["refresh_token"].string.nonBlank ?? old?.refreshToken,
            answer["scope"].string.nonBlank ?? old?.scope
        )
        formerRefreshTokens = old?.formerRefreshTokens ?? []
        expiresAt = WallClock.system.now.addingSaturating(UInt64(answer["expires_in"].string) ?? 300)
    }

    package init?(storedText text: String) {
        guard let json = try? JSON(parsing: text), let expiry = UnixTime(json["expires_at"].string) else {
            return nil
        }
        (subject, user, accessToken, expiresAt) = (
            json["sub"].string, json["user"].string, json["access_token"].string, expiry
        )
        (refreshToken, scope) = (json["refresh_token"].string.nonBlank, json["scope"].string.nonBlank)
        formerRefreshTokens = json["former"].items.map(\.string)
    }

    var storedText: String {
        ([
            "sub": subject, "user": user, "access_token": accessToken, "refresh_token": refreshToken,
            "scope": scope, "expires_at": expiresAt, "former": formerRefreshTokens,
        ] as JSON).text
    }
}
