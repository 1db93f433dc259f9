import FobCrypto
import FobHTTPServer
import FobLinux
import FobText

private struct TokenError: Error {
    var response: Response

    /// Auth0 gives most errors the status 403, where the RFCs have 400.
    init(_ code: String, _ description: String, status: Int = 403) {
        response = .oauthError(status, code, description)
    }

    static let invalidGrant = TokenError("invalid_grant", "Unknown or invalid grant")
}

extension AuthorizationServer {
    mutating func issueDeviceCode(_ fields: [String: String], at origin: String) -> Response {
        let deviceCode = Base64.randomToken()
        let userCode = String((0..<8).compactMap { _ in "BCDFGHJKLMNPQRSTVWXZ".randomElement() })
        var parameters = fields
        parameters["user_code"] = userCode
        deviceCodes[deviceCode] = AuthorizationGrant(parameters: parameters)
        return Response(
            200,
            json: [
                "device_code": deviceCode, "user_code": userCode, "verification_uri": "\(origin)/activate",
                "verification_uri_complete": "\(origin)/activate?user_code=\(userCode)",
                "expires_in": AuthorizationGrant.codeLifetime, "interval": 1,
            ])
    }

    /// The token endpoint.
    mutating func issueTokens(for request: Request, fields: [String: String], at origin: String) -> Response {
        do throws(TokenError) {
            // The proof comes first, so that a client which is asked for a nonce can use its code again.
            let thumbprint = try proofThumbprint(of: request, at: origin)
            var grant: AuthorizationGrant
            switch fields["grant_type"] {
            case "authorization_code": grant = try redeemAuthorizationCode(fields, thumbprint: thumbprint)
            case "urn:ietf:params:oauth:grant-type:device_code": grant = try redeemDeviceCode(fields)
            case "refresh_token": grant = try redeemRefreshToken(fields, thumbprint: thumbprint)
            default: throw TokenError("unsupported_grant_type", "Unsupported grant type")
            }
            grant.dpopThumbprint = thumbprint
            return tokenResponse(for: grant, at: origin)
        } catch {
            return error.response
        }
    }

    /// The thumbprint of the request's DPoP key, or `nil` if it has no proof and needs none.
    private mutating func proofThumbprint(of request: Request, at origin: String) throws(TokenError)
        -> String?
    {
        guard request.headers["dpop"] != nil || tokens.requiresDPoP else { return nil }
        do {
            return try proofs.verify(request, at: origin)
        } catch {
            guard error == .missingNonce else {
                throw TokenError("invalid_dpop_proof", "The DPoP proof is missing or invalid", status: 400)
            }
            var challenge = TokenError("use_dpop_nonce", "The DPoP proof needs a nonce", status: 400)
            challenge.response.headers["DPoP-Nonce"] = proofs.nonce
            throw challenge
        }
    }

    private mutating func redeemAuthorizationCode(_ fields: [String: String], thumbprint: String?)
        throws(TokenError) -> AuthorizationGrant
    {
        guard let grant = authorizationCodes.removeValue(forKey: fields["code"] ?? ""), !grant.isCodeExpired,
            let verifierHash = try? sha256(Array((fields["code_verifier"] ?? "").utf8))
        else { throw .invalidGrant }
        let isSameCallback = grant.parameters["redirect_uri"] == fields["redirect_uri"]
        let isRightVerifier = grant.parameters["code_challenge"] == Base64.encodeForURL(verifierHash)
        let isPromisedKey = grant.parameters["dpop_jkt"].map { $0 == thumbprint } ?? true
        guard isSameCallback, isRightVerifier, isPromisedKey else { throw .invalidGrant }
        return grant
    }

    private mutating func redeemDeviceCode(_ fields: [String: String]) throws(TokenError)
        -> AuthorizationGrant
    {
        guard let code = fields["device_code"], let grant = deviceCodes[code] else {
            throw TokenError("access_denied", "The user canceled")
        }
        guard !grant.isCodeExpired else { throw TokenError("expired_token", "The code has expired") }
        guard grant.isApproved else {
            throw TokenError("authorization_pending", "The user has yet to log in")
        }
        deviceCodes[code] = nil
        return grant
    }

    private mutating func redeemRefreshToken(_ fields: [String: String], thumbprint: String?)
        throws(TokenError)
        -> AuthorizationGrant
    {
        guard let token = fields["refresh_token"], let grant = tokens.grant(ofRefreshToken: token) else {
            throw .invalidGrant
        }
        let isBoundToAnotherKey = grant.dpopThumbprint != nil && grant.dpopThumbprint != thumbprint
        guard !isBoundToAnotherKey else { throw .invalidGrant }
        guard grant.secondFactorDemandsMet == secondFactorDemandCount else {
            throw TokenError("mfa_required", "Multifactor authentication required")
        }
        tokens.markUsed(refreshToken: token)
        return grant
    }

    private mutating func tokenResponse(for grant: AuthorizationGrant, at origin: String) -> Response {
        let response: JSON = [
            "access_token": tokens.issueAccessToken(for: grant),
            "token_type": grant.dpopThumbprint == nil ? "Bearer" : "DPoP",
            "expires_in": IssuedTokens.lifetime,
            "id_token": idToken(for: grant, at: origin),
            "scope": grant.scope,
        ]
        let refreshToken = grant.hasScope("offline_access") ? tokens.issueRefreshToken(for: grant) : nil
        return Response(200, json: response.adding(["refresh_token": refreshToken]))
    }

    private func idToken(for grant: AuthorizationGrant, at origin: String) -> String {
        let now = WallClock.system.now
        let header: JSON = ["alg": "RS256", "typ": "JWT", "kid": Self.keyID]
        let requiredClaims: JSON = [
            "iss": "\(origin)/", "sub": Sandbox.user.id, "aud": Sandbox.clientID, "iat": now,
            "exp": now + IssuedTokens.lifetime, "email": Sandbox.user.email,
        ]
        let claims = requiredClaims.adding([
            "nonce": grant.parameters["nonce"], "sid": grant.sessionID,
            "amr": grant.hasSecondFactor ? ["mfa"] : nil,
        ])
        let signedText = [header, claims].map { Base64.encodeForURL(Array($0.text.utf8)) }.joined(
            separator: ".")
        let signature = (try? signingKey.sign(Array(signedText.utf8))) ?? []
        return "\(signedText).\(Base64.encodeForURL(signature))"
    }
}
