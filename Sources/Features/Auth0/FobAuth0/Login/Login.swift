import FobLinux
import FobText

/// Logs a user in as a native application does, and refreshes their tokens.
public struct Login: TokenProvider {
    let client: TenantClient
    let route: Route
    let usesDPoP: Bool
    private let store: any TokenStore

    /// Makes a login with bearer tokens. Without a `store`, it lasts as long as this value.
    public init(_ tenant: Tenant, route: Route, store: (any TokenStore)? = nil) {
        self.init(Auth0Configuration(tenant: tenant), route: route, store: store)
    }

    /// Makes a login from a configuration, which can turn on DPoP.
    ///
    /// - Parameters:
    ///   - configuration: The tenant, and whether to use DPoP.
    ///   - route: How the user reaches the login page.
    ///   - store: Where the login is saved. Without one, it lasts as long as this value.
    ///   - transport: What sends the requests. By default it is libcurl.
    public init(
        _ configuration: Auth0Configuration, route: Route, store: (any TokenStore)? = nil,
        transport: (any HTTPTransport)? = nil
    ) {
        self.client = TenantClient(configuration.tenant, transport: transport)
        self.usesDPoP = configuration.usesDPoP
        self.route = route
        self.store = store ?? MemoryTokenStore()
    }

    /// Returns a stored token, refreshes it, or has the user log in, as `request` requires.
    public func credentials(for request: TokenRequest) async throws -> Credentials {
        if request.needsLogin { return try await logIn(for: request) }
        // A refresh token works once. So it is used and its successor is saved under one lock, which nothing cancels.
        // The error is returned as a value, because the store would drop the changes if it were thrown.
        let result = try await withTokens { stored -> Result<Credentials, any Error> in
            guard var tokens = stored else { return .failure(Auth0Error.notLoggedIn) }
            defer { stored = tokens }
            return Result { try refreshIfNeeded(&tokens, for: request) }
        }
        return try result.mapError(Auth0Error.init).get()
    }

    /// The email address or name of the user, or `nil` if nobody is logged in or the login is known to have ended.
    public func user() async throws -> String? {
        guard let tokens = try await storedTokens(), !tokens.hasEnded else { return nil }
        return tokens.user
    }

    /// Has Auth0 revoke the login, forgets it, and opens the page that logs the browser out too.
    ///
    /// The device flow cannot reach the browser that it used. In every case, the next login asks who the user is.
    ///
    /// - Throws: An error if Auth0 could not revoke the login. Try again, or call ``forget()``.
    public func logOut() async throws {
        guard let tokens = try await storedTokens() else { return try await forget() }
        let issuer: Issuer?
        if tokens.allRefreshTokens.isEmpty {
            // Nothing needs revoking, so an unreachable tenant does not stop the logout.
            issuer = try? await Issuer(client, dpopKey: nil)
        } else {
            issuer = try await Issuer(client, dpopKey: tokens.dpopKey)
        }
        for refreshToken in tokens.allRefreshTokens { try await issuer?.revoke(refreshToken) }
        try await forget()

        guard let page = issuer?.logoutPage(sessionID: tokens.sessionID) else { return }
        // The login is already revoked, and an error here would tell the caller that it is not.
        try? await route.openLogoutPage?(page)
    }

    /// Forgets the login without telling Auth0.
    public func forget() async throws { try await withTokens { $0 = nil } }

    private func refreshIfNeeded(_ tokens: inout Tokens, for request: TokenRequest) throws -> Credentials {
        if let rejectedToken = request.rejectedToken { tokens.discard(rejectedToken) }
        if let token = tokens.freshToken(for: request.scope) { return tokens.credentials(with: token) }

        let response = try blockingWait { [tokens] () -> JSON? in
            guard let refreshToken = tokens.refreshToken else { return nil }
            return try await Issuer(client, dpopKey: tokens.dpopKey).refresh(refreshToken)
        }
        guard let response else {
            // The tokens stay, so that a logout can revoke them and a later refresh can show that this was a passing error.
            tokens.hasEnded = true
            throw Auth0Error.loginEnded
        }
        try tokens.applyRefresh(response)
        return tokens.credentials(with: tokens.accessToken)
    }

    func storedTokens() async throws -> Tokens? { try await withTokens { $0 } }

    /// Runs `work` on a thread of its own, under the store's lock, and saves what it leaves.
    func withTokens<Value: Sendable>(_ work: @escaping @Sendable (inout Tokens?) throws -> Value)
        async throws -> Value
    {
        let result = await Cancellation.run { [store] _ in
            Result {
                var result: Result<Value, any Error> = .failure(Auth0Error.notLoggedIn)
                try store.update { text in
                    var tokens = text.flatMap(Tokens.init(storedText:))
                    result = .success(try work(&tokens))
                    text = tokens?.storedText
                }
                return try result.get()
            }
        }
        return try result.mapError(Auth0Error.init).get()
    }
}
