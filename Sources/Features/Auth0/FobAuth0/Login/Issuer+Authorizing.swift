import FobCrypto
import FobHTTPServer
import FobLinux
import FobText

extension Issuer {
    private static let timeout: Duration = .seconds(300)
    private static let tooLate = Auth0Error(.loginRequired, "Nobody logged in in time. Try again.")

    func authorizeInBrowser(_ parameters: [String: String], port: UInt16, open: (String) async throws -> Void)
        async throws -> (JSON, nonce: String?)
    {
        let (state, nonce, verifier) = (Base64.randomToken(), Base64.randomToken(), Base64.randomToken())
        let (callbacks, arrive) = AsyncStream.makeStream(of: [String: String].self)
        let server = try LoopbackServer(port: port) { request in
            guard request.path == "/callback", request.query["state"] == state else {
                return .init(404, title: "Not Found", html: "")
            }
            arrive.yield(request.query)
            return .init(
                title: request.query["code"] == nil ? "You Are Not Logged In" : "Go Back to the App",
                html: "<p>You can close this page.")
        }
        let timer = Task {
            try await Task.sleep(for: Self.timeout)
            arrive.finish()
        }
        defer {
            timer.cancel()
            server.stop()
        }
        let redirect = "http://127.0.0.1:\(server.port)/callback"
        let own = [
            "response_type": "code", "redirect_uri": redirect, "state": state, "nonce": nonce,
            "code_challenge_method": "S256",
            "code_challenge": Base64.encodeForURL(try sha256(Array(verifier.utf8))),
        ]
        try await open(
            endpoint("authorization_endpoint").text(
                adding: parameters.merging(own) { $1 }.sorted { $0.key < $1.key }.map { ($0, $1) }))
        guard let callback = await callbacks.first(where: { _ in true }) else {
            throw Task.isCancelled ? Auth0Error.cancelled : Self.tooLate
        }
        guard let code = callback["code"] else {
            if callback["error"] == "unmet_authentication_requirements" { throw Auth0Error.needsFreshLogin }
            let cause = callback["error_description"] ?? callback["error"] ?? "no reason was given"
            throw Auth0Error(
                .loginRequired,
                "The login was refused (\(String(cause.prefix(300)).escapingControlCharacters)).")
        }
        let response = try await post([
            "grant_type": "authorization_code", "code": code, "code_verifier": verifier,
            "redirect_uri": redirect,
        ])
        return (try Self.json(of: response, hiding: [code, verifier]), nonce)
    }

    func authorizeOnAnotherDevice(_ parameters: [String: String], show: (String, String) async -> Void)
        async throws -> JSON
    {
        let offer = try await Self.json(of: post(parameters, to: "device_authorization_endpoint"))
        let (code, deadline) = (
            offer["device_code"].string,
            WallClock.uptime + Double(min(3600, offer["expires_in"].integer ?? 900))
        )
        await show(
            offer["verification_uri_complete"].string.nonBlank ?? offer["verification_uri"].string,
            offer["user_code"].string)
        var interval = min(60, max(1, offer["interval"].integer ?? 5))
        while WallClock.uptime < deadline {
            try await Task.sleep(for: .seconds(interval))
            // Auth0 and the RFC give these different statuses.
            let response = try await post([
                "grant_type": "urn:ietf:params:oauth:grant-type:device_code", "device_code": code,
            ])
            switch response.json["error"].string {
            case "authorization_pending": continue
            case "slow_down": interval += 5
            case "expired_token": throw Self.tooLate
            case "access_denied": throw Auth0Error(.loginRequired, "The login was refused.")
            default: return try Self.json(of: response, hiding: [code])
            }
        }
        throw Self.tooLate
    }
}
