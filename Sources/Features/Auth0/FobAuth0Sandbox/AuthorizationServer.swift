import FobCrypto
import FobHTTPServer
import FobLinux
import FobText

/// The sandbox's login pages and token endpoint.
struct AuthorizationServer {
    /// What the user has agreed to.
    private struct Grant {
        let fields: [String: String]
        var hasSecondFactor = false
        var isApproved = true
        let family = Base64.randomToken()
        let expiresAt = WallClock.system.now + 600
    }

    let lastingToken = Base64.randomToken()
    private let key: SigningKey
    private var codes: [String: Grant] = [:]
    private var deviceCodes: [String: Grant] = [:]
    private var refreshTokens: [String: (grant: Grant, isSpent: Bool)] = [:]
    private var accessTokens: [String: (grant: Grant, expiresAt: UnixTime)] = [:]
    private var needsSecondFactor = false

    private static let lifetime: UInt64 = 600

    init() throws { key = try SigningKey(generating: .rs256) }

    /// `nil` without a valid token.
    func scopes(of request: Request) -> ((String) -> Bool)? {
        guard let header = request.headers["authorization"], header.hasPrefix("Bearer ") else { return nil }
        let token = String(header.dropFirst("Bearer ".count))
        if token == lastingToken { return { _ in true } }
        guard let (grant, expiry) = accessTokens[token], expiry > WallClock.system.now,
            grant.fields["audience"]?.hasSuffix("/me/") == true
        else { return nil }
        return { grant.fields["scope"]?.split(separator: " ").contains($0[...]) == true }
    }

    /// As Auth0 does once the last second factor is too long ago.
    mutating func demandSecondFactor() { (needsSecondFactor, accessTokens) = (true, [:]) }

    mutating func answer(_ request: Request, at origin: String, account: inout SandboxAccount) -> Response {
        let fields =
            request.headers["content-type"]?.hasPrefix("application/json") == true
            ? Dictionary(
                ((try? JSON(parsing: request.body))?.members ?? []).map { ($0.key, $0.value.string) }
            ) { $1 } : request.fields
        if request.path.hasPrefix("/oauth/"), fields["client_id"] != Sandbox.clientID {
            return Self.refusal(401, "invalid_client", "Unknown client")
        }
        switch (request.method, request.path) {
        case ("GET", "/.well-known/openid-configuration"):
            let endpoints = [
                "issuer": "/", "authorization_endpoint": "/authorize", "token_endpoint": "/oauth/token",
                "device_authorization_endpoint": "/oauth/device/code",
                "revocation_endpoint": "/oauth/revoke", "jwks_uri": "/.well-known/jwks.json",
            ]
            return Response(200, json: .object(endpoints.map { JSON.Member($0, .string(origin + $1)) }))
        case ("GET", "/.well-known/jwks.json"):
            let parts = ((try? key.publicComponents()) ?? []).map(Base64.encodeForURL)
            return Response(
                200,
                json: [
                    "keys": [
                        [
                            "kty": "RSA", "alg": "RS256", "use": "sig", "kid": "sandbox", "n": parts.first,
                            "e": parts.last,
                        ] as JSON
                    ]
                ])
        case (_, "/authorize"): return authorize(request, account: &account)
        case (_, "/activate"): return activate(request, account: &account)
        case ("POST", "/oauth/device/code"): return offerDeviceCode(fields, at: origin)
        case ("POST", "/oauth/token"): return exchange(fields, at: origin)
        case ("POST", "/oauth/revoke"):
            refreshTokens[fields["token"] ?? ""].map { revoke($0.grant) }
            return Response(200)
        default: return .sandboxPage("Not Found", "", status: 404)
        }
    }

    private mutating func authorize(_ request: Request, account: inout SandboxAccount) -> Response {
        let query = request.query
        guard query["client_id"] == Sandbox.clientID, query["response_type"] == "code",
            query["code_challenge_method"] == "S256", query["code_challenge"] != nil,
            let redirect = StrictURL(query["redirect_uri"] ?? ""), redirect.isWeb, redirect.isLoopback
        else {
            return .sandboxPage(
                "Not Allowed", "<p>It takes the client \(Sandbox.clientID), PKCE and a callback on loopback.",
                status: 400)
        }
        var grant = Grant(fields: query)
        if let page = logIn(request, to: &grant, account: &account) { return page }
        let code = Base64.randomToken()
        codes[code] = grant
        return Response(
            302,
            headers: [
                "Location": redirect.text(adding: [
                    grant.isApproved ? ("code", code) : ("error", "access_denied"),
                    ("state", query["state"] ?? ""),
                ])
            ])
    }

    private mutating func offerDeviceCode(_ fields: [String: String], at origin: String) -> Response {
        let (code, userCode) = (
            Base64.randomToken(), String((0..<8).compactMap { _ in "BCDFGHJKLMNPQRSTVWXZ".randomElement() })
        )
        deviceCodes[code] = Grant(fields: fields.merging(["user_code": userCode]) { $1 }, isApproved: false)
        return Response(
            200,
            json: [
                "device_code": code, "user_code": userCode, "verification_uri": origin + "/activate",
                "verification_uri_complete": "\(origin)/activate?user_code=\(userCode)",
                "expires_in": 600, "interval": 1,
            ])
    }

    private mutating func activate(_ request: Request, account: inout SandboxAccount) -> Response {
        guard
            var (code, grant) = deviceCodes.first(where: {
                $0.value.fields["user_code"] == request.query["user_code"]?.uppercased()
            })
        else {
            return .sandboxPage(
                "Activate",
                "<form><p><label>The code on your device <input name=user_code autofocus></label> <button>Continue</button></form>"
            )
        }
        if let page = logIn(request, to: &grant, account: &account) { return page }
        deviceCodes[code] = grant.isApproved ? grant : nil
        code = grant.isApproved ? "You Are Logged In" : "You Refused"
        return .sandboxPage(code, "<p>Go back to your device.")
    }

    /// The page to show, until the user has logged in or refused.
    private mutating func logIn(_ request: Request, to grant: inout Grant, account: inout SandboxAccount)
        -> Response?
    {
        let (isPosted, wantsCode) = (
            request.method == "POST", needsSecondFactor || grant.fields["acr_values"] != nil
        )
        grant.isApproved = request.fields["refuse"] == nil
        grant.hasSecondFactor =
            isPosted && wantsCode && account.accepts(secondFactor: request.fields["code"] ?? "")
        if grant.hasSecondFactor { needsSecondFactor = false }
        if isPosted, !grant.isApproved || !wantsCode || grant.hasSecondFactor { return nil }
        if wantsCode { account.sendLoginCode() }
        let field =
            "<p>\(isPosted ? "That code is wrong. " : "")<label>A code from your authenticator, or from <a href=/ target=_blank>the outbox</a> <input name=code autofocus></label>"
        return .sandboxPage(
            "Log In",
            "<form method=post>\(wantsCode ? field : "")<p><button \(wantsCode ? "" : "autofocus")>Log in as \(Sandbox.user.email)</button> <button name=refuse value=yes>Refuse</button></form>"
        )
    }

    private mutating func exchange(_ fields: [String: String], at origin: String) -> Response {
        let invalid = Self.refusal(403, "invalid_grant", "Unknown or invalid grant")
        switch fields["grant_type"] {
        case "authorization_code":
            guard let grant = codes.removeValue(forKey: fields["code"] ?? ""), grant.isApproved,
                grant.expiresAt > WallClock.system.now,
                grant.fields["redirect_uri"] == fields["redirect_uri"],
                (try? Base64.encodeForURL(sha256(Array((fields["code_verifier"] ?? "").utf8))))
                    == grant.fields["code_challenge"]
            else { return invalid }
            return issue(grant, at: origin)
        case "urn:ietf:params:oauth:grant-type:device_code":
            guard let code = fields["device_code"], let grant = deviceCodes[code] else {
                return Self.refusal(403, "access_denied", "The user refused")
            }
            guard grant.expiresAt > WallClock.system.now else {
                return Self.refusal(403, "expired_token", "The code has expired")
            }
            guard grant.isApproved else {
                return Self.refusal(403, "authorization_pending", "The user has yet to log in")
            }
            deviceCodes[code] = nil
            return issue(grant, at: origin)
        case "refresh_token":
            guard let token = fields["refresh_token"], let (grant, isSpent) = refreshTokens[token] else {
                return invalid
            }
            guard !isSpent else {
                revoke(grant)
                return invalid
            }
            guard !needsSecondFactor else {
                return Self.refusal(403, "mfa_required", "Multifactor authentication required")
            }
            refreshTokens[token]?.isSpent = true
            return issue(grant, at: origin)
        default: return Self.refusal(403, "unsupported_grant_type", "Unsupported grant type")
        }
    }

    private mutating func issue(_ grant: Grant, at origin: String) -> Response {
        let (access, refresh, now) = (Base64.randomToken(), Base64.randomToken(), WallClock.system.now)
        accessTokens[access] = (grant, now + Self.lifetime)
        refreshTokens[refresh] = (grant, false)
        let claims: JSON = [
            "iss": origin + "/", "sub": Sandbox.user.id, "aud": Sandbox.clientID, "iat": now,
            "exp": now + Self.lifetime, "email": Sandbox.user.email,
        ]
        let signed = [
            ["alg": "RS256", "typ": "JWT", "kid": "sandbox"],
            claims.adding(["nonce": grant.fields["nonce"], "amr": grant.hasSecondFactor ? ["mfa"] : nil]),
        ]
        .map { Base64.encodeForURL(Array($0.text.utf8)) }.joined(separator: ".")
        let idToken = signed + "." + Base64.encodeForURL((try? key.sign(Array(signed.utf8))) ?? [])
        let tokens: JSON = [
            "access_token": access, "token_type": "Bearer", "expires_in": Self.lifetime, "id_token": idToken,
            "scope": grant.fields["scope"] ?? "",
        ]
        return Response(
            200,
            json: tokens.adding([
                "refresh_token": grant.fields["scope"]?.split(separator: " ").contains("offline_access")
                    == true ? refresh : nil
            ]))
    }

    /// A refresh token that is used twice has been stolen, so all of its login ends.
    private mutating func revoke(_ grant: Grant) {
        refreshTokens = refreshTokens.filter { $0.value.grant.family != grant.family }
        accessTokens = accessTokens.filter { $0.value.grant.family != grant.family }
    }

    private static func refusal(_ status: Int, _ error: String, _ description: String) -> Response {
        Response(status, json: ["error": error, "error_description": description + " (sandbox)"])
    }
}
