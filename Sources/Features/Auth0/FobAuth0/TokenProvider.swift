/// Where access tokens come from. ``Login`` is one; conform to it if your app logs in by itself.
public protocol TokenProvider: Sendable {
    /// - Throws: An ``Auth0Error`` of the kind `mfaRequired` if the token endpoint says so, or `loginRequired` if the user
    ///   would have to be asked and may not be.
    func credentials(for request: TokenRequest) async throws -> Credentials
}

public struct TokenRequest: Sendable {
    public let audience: String
    /// Space-separated.
    public let scope: String
    /// A token that the API has just refused, so another is wanted.
    public internal(set) var rejectedToken: String?
    /// Whether to have the user log in now.
    public internal(set) var needsLogin = false
    /// Whether that login must have a second factor, and be the same user's.
    public internal(set) var needsSecondFactor = false
}

public struct Credentials: Sendable, CustomStringConvertible, CustomReflectable {
    let accessToken: String
    let scope: String?

    /// - Parameter scope: What was granted, if you know. Auth0 silently drops scopes that it does not allow.
    public init(accessToken: String, scope: String? = nil) {
        (self.accessToken, self.scope) = (accessToken, scope)
    }

    public var description: String { "<credentials>" }
    public var customMirror: Mirror { Mirror(self, children: []) }
}

extension TokenRequest: CustomReflectable {
    public var customMirror: Mirror { Mirror(self, children: ["audience": audience, "scope": scope]) }
}
