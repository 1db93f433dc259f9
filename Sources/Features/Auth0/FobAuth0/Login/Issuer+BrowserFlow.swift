import FobCrypto
import FobHTTPServer
import FobText

extension Issuer {
    private static let browserTimeout: Duration = .seconds(300)

    /// The authorization code flow with PKCE, and a callback on loopback (RFC 8252).
    func authorizeInBrowser(_ parameters: [String: String], port: UInt16, open: (String) async throws -> Void)
        async throws -> Authorization
    {
        let state = Base64.randomToken()
        let nonce = Base64.randomToken()
        let verifier = Base64.randomToken()

        let callbacks = AsyncStream.makeStream(of: [String: String].self)
        let server = try Self.startCallbackServer(port: port, state: state, sending: callbacks.continuation)
        let timer = Task {
            try await Task.sleep(for: Self.browserTimeout)
            callbacks.continuation.finish()
        }
        defer {
            timer.cancel()
            server.stop()
        }

        let redirectURI = "http://127.0.0.1:\(server.port)/callback"
        var query = parameters
        query["response_type"] = "code"
        query["redirect_uri"] = redirectURI
        query["state"] = state
        query["nonce"] = nonce
        query["code_challenge_method"] = "S256"
        query["code_challenge"] = Base64.encodeForURL(try sha256(Array(verifier.utf8)))
        query["dpop_jkt"] = try dpopKey?.thumbprint()
        try await open(
            url(of: .authorization).text(adding: query.sorted { $0.key < $1.key }.map { ($0, $1) }))

        guard let callback = await callbacks.stream.first(where: { _ in true }) else {
            throw Task.isCancelled ? Auth0Error.canceled : Auth0Error.loginTimedOut
        }
        let code = try Self.authorizationCode(in: callback)
        let fields = [
            "grant_type": "authorization_code", "code": code, "code_verifier": verifier,
            "redirect_uri": redirectURI,
        ]
        let tokenResponse = try await post(fields, to: .token).object(hiding: [code, verifier])
        return Authorization(tokenResponse: tokenResponse, nonce: nonce)
    }

    private static func startCallbackServer(
        port: UInt16, state: String, sending callbacks: AsyncStream<[String: String]>.Continuation
    ) throws -> LoopbackServer {
        try LoopbackServer(port: port) { request in
            // Any page or program can reach this port, but only the tenant knows the state.
            let isCallbackOfThisLogin = request.path == "/callback" && request.query["state"] == state
            guard isCallbackOfThisLogin else { return .init(404, title: "Not Found", html: "") }
            callbacks.yield(request.query)
            return .init(
                title: request.query["code"] == nil ? "You Are Not Logged In" : "Go Back to the App",
                html: "<p>You can close this page.")
        }
    }

    private static func authorizationCode(in callback: [String: String]) throws -> String {
        if let code = callback["code"] { return code }
        if callback["error"] == "unmet_authentication_requirements" { throw Auth0Error.freshLoginRequired }
        let detail = callback["error_description"] ?? callback["error"]
        throw Auth0Error.loginDenied(detail: detail.map(Auth0Error.displayable))
    }
}
