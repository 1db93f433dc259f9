import FobText

/// Sends requests to the My Account API, with an access token that has the right scope.
struct MyAccountAPI: Sendable {
    let client: TenantClient
    let tokens: any TokenProvider
    /// Called with true when the user is sent to the login page, and with false when that ends.
    var loginObserver: @Sendable (Bool) -> Void = { _ in }

    func logIn() async throws {
        _ = try await credentials(
            for: TokenRequest(audience: client.tenant.audience, scope: Scope.myAccount, needsLogin: true))
    }

    /// Sends a request, and returns a successful response. It renews a rejected token once, and steps up once.
    func send(_ method: String, _ path: String, scope: String, body: JSON?, allowsStepUp: Bool) async throws
        -> TenantResponse
    {
        var request = TokenRequest(audience: client.tenant.audience, scope: scope)
        var canStepUp = allowsStepUp
        while true {
            do {
                let credentials = try await credentials(for: request)
                try Self.require(scope, in: credentials)
                request = TokenRequest(
                    audience: request.audience, scope: scope, rejectedToken: request.rejectedToken)

                let response = try await send(method, path, body: body, with: credentials)
                if response.isSuccess { return response }
                let secretsInBody = ["auth_session", "otp_code"].compactMap { body?[$0].string }
                let error = Auth0Error(response, hiding: [credentials.accessToken] + secretsInBody)
                let canRenewToken = error.kind == .loginRequired && request.rejectedToken == nil
                guard canRenewToken else { throw error }
                request.rejectedToken = credentials.accessToken
            } catch let error as Auth0Error where error.kind == .mfaRequired && canStepUp {
                request = TokenRequest(
                    audience: request.audience, scope: UserAction.stepUpScope(forRequestNeeding: scope),
                    rejectedToken: request.rejectedToken, needsLogin: true, needsSecondFactor: true)
                canStepUp = false
            }
        }
    }

    private func send(_ method: String, _ path: String, body: JSON?, with credentials: Credentials)
        async throws
        -> TenantResponse
    {
        var headers = ["Authorization": credentials.authorizationHeader]
        if body != nil { headers["Content-Type"] = "application/json" }
        return try await client.send(
            method, client.tenant.address + "/me/v1" + path, headers: headers, body: body?.text,
            makeProof: credentials.makeProof)
    }

    private func credentials(for request: TokenRequest) async throws -> Credentials {
        if request.needsLogin { loginObserver(true) }
        defer { if request.needsLogin { loginObserver(false) } }
        do {
            return try await tokens.credentials(for: request)
        } catch {
            let error = Auth0Error(error)
            // Nothing has reached the API, so no change can have been made there.
            throw error.kind == .unanswered ? Auth0Error(.unreachable, message: error.message) : error
        }
    }

    /// Auth0 silently drops a scope that it does not allow, so this saves a request that would fail.
    private static func require(_ scope: String, in credentials: Credentials) throws {
        guard let granted = credentials.scope, !Scope.contains(granted, allOf: scope) else { return }
        throw Auth0Error(
            .forbidden, message: "The application has not been granted the scope \(scope).",
            remedy: .askAdministrator, reason: .insufficientScope)
    }
}
