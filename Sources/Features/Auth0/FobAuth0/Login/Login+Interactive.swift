import FobText

extension Login {
    /// How one visit to the login page is made.
    private struct Attempt {
        /// The ID of the user who is stepping up, or `nil` for a full login.
        let stepUpSubject: String?
        /// Whether to ignore the browser's session, and ask for the password.
        var forcesPrompt: Bool
        var dpopKey: DPoPKey?
    }

    private static let multiFactorPolicy = "http://schemas.openid.net/pape/policies/2007/06/multi-factor"

    /// Sends the user to the login page, and saves the tokens.
    func logIn(for request: TokenRequest) async throws -> Credentials {
        let stored = try await storedTokens()
        let isLoggedIn = stored.map { !$0.hasEnded } ?? false
        var attempt = Attempt(
            stepUpSubject: request.needsSecondFactor ? stored?.subject : nil,
            // The browser's session can outlast a login, and would silently bring the same user back.
            forcesPrompt: !isLoggedIn,
            dpopKey: try stored?.dpopKey ?? (usesDPoP ? DPoPKey() : nil))
        // Each of the two retries changes the attempt so that it cannot be chosen again.
        while true {
            do {
                let tokens = try await authorize(request, attempt)
                return try await save(tokens, from: attempt, scope: request.scope)
            } catch let error as Auth0Error {
                switch error.reason {
                case .unsuitableBrowserSession where !attempt.forcesPrompt: attempt.forcesPrompt = true
                case .dpopRequired where attempt.dpopKey == nil: attempt.dpopKey = try DPoPKey()
                default: throw error
                }
            }
        }
    }

    private func authorize(_ request: TokenRequest, _ attempt: Attempt) async throws -> Tokens {
        let clientID = client.tenant.clientID
        var parameters = ["client_id": clientID, "audience": request.audience]
        if attempt.stepUpSubject == nil {
            parameters["scope"] = "openid email offline_access \(Scope.myAccount)"
        } else {
            // A step-up serves one action, so it gets that action's scopes and no refresh token.
            parameters["scope"] = "openid \(request.scope)"
        }
        if request.needsSecondFactor { parameters["acr_values"] = Self.multiFactorPolicy }
        if attempt.forcesPrompt { parameters["prompt"] = "login" }

        let issuer = try await Issuer(client, dpopKey: attempt.dpopKey)
        let authorization = try await route.authorize(issuer, parameters)
        let claims = try await IDToken(authorization.tokenResponse["id_token"].string).claims(
            signedBy: issuer.signingKeys(), issuer: issuer.identifier, clientID: clientID,
            nonce: authorization.nonce)
        let names = ["email", "name", "sub"].compactMap { claims[$0].string.nonBlank }
        var tokens = try Tokens(
            authorization.tokenResponse, subject: claims["sub"].string, user: names.first ?? "",
            dpopKey: attempt.dpopKey)
        tokens.sessionID = claims["sid"].string.nonBlank
        return tokens
    }

    private func save(_ new: Tokens, from attempt: Attempt, scope: String) async throws -> Credentials {
        try await withTokens { stored in
            guard let stepUpSubject = attempt.stepUpSubject else {
                var tokens = new
                tokens.formerRefreshTokens = (stored?.allRefreshTokens ?? []).suffix(
                    Tokens.formerRefreshTokenLimit)
                stored = tokens
                return
            }
            // The user may have logged out, or another may have logged in, while the browser was open.
            guard var tokens = stored, tokens.subject == stepUpSubject else { throw Auth0Error.loginEnded }
            let isSameUser = new.subject == stepUpSubject
            guard isSameUser else {
                throw Auth0Error(
                    .forbidden, message: "That was another user's login, so nothing was done.",
                    remedy: .logInAs(user: tokens.user.escapingControlCharacters),
                    reason: .unsuitableBrowserSession)
            }
            tokens.addStepUp(new, scope: scope)
            stored = tokens
        }
        return new.credentials(with: new.accessToken)
    }
}
