import FobLinux
import FobText
import Synchronization

/// Keeps a login between uses. The text holds tokens, so put it in a keyring or the like.
public protocol TokenStore: Sendable {
    /// Runs `change` while no other process or task can, and has saved its result when it returns. Both may block.
    func update(_ change: (inout String?) throws -> Void) throws
}

/// Logs a user in as a native application does, and keeps their tokens fresh.
public struct Login: TokenProvider {
    /// How the user is led to Auth0's login page.
    public struct Route: Sendable {
        let authorize:
            @Sendable (Issuer, _ parameters: [String: String]) async throws -> (tokens: JSON, nonce: String?)

        /// Authorization code with PKCE. The application must allow the callback `http://127.0.0.1:PORT/callback`.
        ///
        /// - Parameter open: Shows a URL in the system's browser.
        public static func browser(
            port: UInt16 = 8917, open: @escaping @Sendable (String) async throws -> Void
        ) -> Route {
            Route { try await $0.authorizeInBrowser($1, port: port, open: open) }
        }

        /// The device flow, for a machine with no browser.
        ///
        /// - Parameter show: Tells the user to open a URL elsewhere, and check or enter a code there.
        public static func device(show: @escaping @Sendable (_ url: String, _ code: String) async -> Void)
            -> Route
        {
            Route { (try await $0.authorizeOnAnotherDevice($1, show: show), nil) }
        }
    }

    private let tenant: Tenant
    private let route: Route
    private let store: any TokenStore

    /// - Parameter store: Without one, the login lasts as long as this value.
    public init(_ tenant: Tenant, route: Route, store: (any TokenStore)? = nil) {
        (self.tenant, self.route, self.store) = (tenant, route, store ?? MemoryStore())
    }

    public func credentials(for request: TokenRequest) async throws -> Credentials {
        if request.needsLogin { return try await logIn(request).credentials }
        // A refresh token works once, so it is spent and its successor saved under one lock, and nothing cancels that.
        return try await withTokens { [tenant] tokens in
            guard let old = tokens else { throw Auth0Error.loginRequired }
            if old.expiresAt > WallClock.system.now + 30, old.accessToken != request.rejectedToken {
                return old.credentials
            }
            let new = try blockingWait { try await Issuer(tenant).refreshed(old) }
            tokens = new
            return new.credentials
        }
    }

    /// The email address or name of whoever is logged in.
    public func user() async throws -> String? { try await withTokens { $0?.user } }

    /// Has Auth0 revoke the login, and then forgets it.
    ///
    /// - Throws: If Auth0 was not told. Try again, or ``forget()`` it.
    public func logOut() async throws {
        for token in try await withTokens({ $0?.allRefreshTokens ?? [] }) {
            try await Issuer(tenant).revoke(token)
        }
        try await forget()
    }

    /// Forgets the login without telling Auth0.
    public func forget() async throws { try await withTokens { $0 = nil } }

    /// The browser's session at Auth0 outlasts a logout, and would silently bring the same user back. So that session
    /// is used only while someone is logged in here, and is passed over if it turns out to be no good.
    private func logIn(_ request: TokenRequest) async throws -> Tokens {
        guard try await user() != nil else { return try await logIn(request, afresh: true) }
        do {
            return try await logIn(request, afresh: false)
        } catch let error as Auth0Error where error.isMendedByFreshLogin {
            return try await logIn(request, afresh: true)
        }
    }

    private func logIn(_ request: TokenRequest, afresh: Bool) async throws -> Tokens {
        let issuer = try await Issuer(tenant)
        var parameters = [
            "client_id": tenant.clientID, "audience": request.audience,
            "scope": "openid email offline_access \(MyAccount.scope)",
        ]
        if request.needsSecondFactor {
            parameters["acr_values"] = "http://schemas.openid.net/pape/policies/2007/06/multi-factor"
        }
        if afresh { parameters["prompt"] = "login" }
        let (answer, nonce) = try await route.authorize(issuer, parameters)
        let claims = try await IDToken(answer["id_token"].string).claims(
            signedBy: issuer.keys(), issuer: issuer.identifier, clientID: tenant.clientID, nonce: nonce)
        let new = try Tokens(
            answer, subject: claims["sub"].string,
            user: ["email", "name", "sub"].lazy.compactMap { claims[$0].string.nonBlank }.first ?? "")
        try await withTokens { tokens in
            guard !request.needsSecondFactor || tokens?.subject ?? new.subject == new.subject else {
                var error = Auth0Error(
                    .forbidden,
                    "That was another user's login, so nothing was done. Log in as \(tokens?.user.escapingControlCharacters ?? "before")."
                )
                error.isMendedByFreshLogin = true
                throw error
            }
            var kept = new
            kept.formerRefreshTokens = (tokens?.allRefreshTokens ?? []).suffix(20)
            tokens = kept
        }
        return new
    }

    private func withTokens<Value: Sendable>(_ work: @escaping @Sendable (inout Tokens?) throws -> Value)
        async throws -> Value
    {
        try await Cancellation.run { [store] _ in
            Result {
                var result: Result<Value, any Error> = .failure(Auth0Error.loginRequired)
                try store.update { text in
                    var tokens = text.flatMap(Tokens.init(storedText:))
                    result = .success(try work(&tokens))
                    text = tokens?.storedText
                }
                return try result.get()
            }
        }.mapError(Auth0Error.init).get()
    }
}

private final class MemoryStore: TokenStore {
    private let text = Mutex<String?>(nil)

    func update(_ change: (inout String?) throws -> Void) throws { try text.withLock { try change(&$0) } }
}
