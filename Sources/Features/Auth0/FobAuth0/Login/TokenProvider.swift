import FoundationEssentials

/// A source of access tokens. ``Login`` is one. Conform to this if your app logs users in by itself.
public protocol TokenProvider: Sendable {
    /// Returns an access token for `request`.
    ///
    /// - Throws: An ``Auth0Error`` of the kind `mfaRequired` if the token endpoint says so. One of the kind
    ///   `loginRequired` if the user would have to log in and ``TokenRequest/needsLogin`` is false.
    func credentials(for request: TokenRequest) async throws -> Credentials
}

/// What a ``TokenProvider`` is asked for.
public struct TokenRequest: Sendable {
    /// The API that the token is for.
    public let audience: String
    /// The scopes that the action needs, separated by spaces.
    public let scope: String
    /// A token that the API has just rejected. The provider should return a different one.
    public internal(set) var rejectedToken: String?
    /// Whether to have the user log in now.
    public internal(set) var needsLogin = false
    /// Whether that login is a step-up, which must use a second factor and be the same user's.
    public internal(set) var needsSecondFactor = false

    /// Makes a request, such as for a test of your own provider.
    public init(
        audience: String, scope: String, rejectedToken: String? = nil, needsLogin: Bool = false,
        needsSecondFactor: Bool = false
    ) {
        self.audience = audience
        self.scope = scope
        self.rejectedToken = rejectedToken
        self.needsLogin = needsLogin
        self.needsSecondFactor = needsSecondFactor
    }
}

extension TokenRequest: CustomReflectable {
    /// A mirror without the rejected token.
    public var customMirror: Mirror { Mirror(self, children: ["audience": audience, "scope": scope]) }
}

/// An access token. Printing it does not show the token.
public struct Credentials: Sendable, CustomStringConvertible, CustomReflectable {
    /// Returns the value of the `DPoP` header for one request. The proof must include `nonce` if there is one.
    public typealias ProofMaker =
        @Sendable (_ method: String, _ url: URL, _ nonce: String?) async throws -> String

    /// The token. Keep it out of logs.
    public let accessToken: String
    /// The scopes that were granted, separated by spaces, if they are known.
    public let scope: String?
    let makeProof: ProofMaker?

    /// Wraps a bearer token.
    ///
    /// Give `scope` if you know what was granted, because Auth0 silently drops the scopes that it does not allow.
    public init(accessToken: String, scope: String? = nil) {
        self.accessToken = accessToken
        self.scope = scope
        self.makeProof = nil
    }

    /// Wraps a token that is bound to your app's DPoP key (RFC 9449). `makeProof` is called for each request.
    public init(accessToken: String, scope: String? = nil, makeProof: @escaping ProofMaker) {
        self.accessToken = accessToken
        self.scope = scope
        self.makeProof = makeProof
    }

    /// A placeholder, so that printing shows no token.
    public var description: String { "<credentials>" }
    /// A mirror with no children, so that `dump` shows no token.
    public var customMirror: Mirror { Mirror(self, children: []) }

    var authorizationHeader: String { makeProof == nil ? "Bearer \(accessToken)" : "DPoP \(accessToken)" }
}
