import FobLinux
import FobText

extension Issuer {
    /// The device authorization flow (RFC 8628).
    func authorizeOnAnotherDevice(_ parameters: [String: String], show: (String, String) async throws -> Void)
        async throws -> Authorization
    {
        let offer = try await post(parameters, to: .deviceAuthorization).object()
        let deviceCode = offer["device_code"].string
        let deadline = WallClock.uptime + Double(min(3600, offer["expires_in"].integer ?? 900))
        let page = offer["verification_uri_complete"].string.nonBlank ?? offer["verification_uri"].string
        try await show(page, offer["user_code"].string)

        var interval = min(60, max(1, offer["interval"].integer ?? 5))
        while WallClock.uptime < deadline {
            try await Task.sleep(for: .seconds(interval))
            let response = try await post(
                ["grant_type": "urn:ietf:params:oauth:grant-type:device_code", "device_code": deviceCode],
                to: .token)
            // Auth0 and the RFC give these errors different statuses, so only the code is used.
            switch response.oauthError {
            case "authorization_pending": continue
            case "slow_down": interval += 5
            case "expired_token": throw Auth0Error.loginTimedOut
            case "access_denied": throw Auth0Error.loginDenied(detail: nil)
            default:
                return Authorization(tokenResponse: try response.object(hiding: [deviceCode]), nonce: nil)
            }
        }
        throw Auth0Error.loginTimedOut
    }
}
