import FobHTTPServer
import FobText

/// Routes the sandbox's requests, and serves the home page with its controls.
struct SandboxTenant {
    var authorizationServer: AuthorizationServer
    var account: SandboxAccount

    mutating func respond(to request: Request, at origin: String) -> Response {
        if request.path.hasPrefix("/me/v1/") {
            do {
                let access = try authorizationServer.tokens.authenticate(request, at: origin)
                return account.respond(to: request, access: access, at: origin)
            } catch {
                return error.response
            }
        }
        switch (request.method, request.path) {
        case ("GET", "/"): return homePage
        case ("GET", "/sandbox/outbox"): return Response(200, json: account.outbox.map(\.json).json)
        case ("POST", "/appliance-mfa/api/enroll"): return enrollGuardianDevice(request)
        case ("POST", "/sandbox/phone"): account.enrollPhone(ticket: nil)
        case ("POST", "/sandbox/step-up"): authorizationServer.requireSecondFactor()
        case ("POST", "/sandbox/revoke"): authorizationServer.tokens.revokeAll()
        case ("POST", "/sandbox/require-dpop"): authorizationServer.tokens.requiresDPoP = true
        default: return authorizationServer.respond(to: request, at: origin, account: &account)
        }
        return Response(303, headers: ["Location": "/"])
    }

    /// The request that the Guardian app sends once it has scanned a QR code, with `Authorization: Ticket id="…"`.
    private mutating func enrollGuardianDevice(_ request: Request) -> Response {
        let ticket = request.headers["authorization"]?.split(separator: "\"").dropFirst().first ?? ""
        guard account.enrollPhone(ticket: String(ticket)) else {
            return Response(404, json: ["errorCode": "enrollment_transaction_not_found"])
        }
        return Response(201, json: ["id": "dev_sandbox"])
    }

    private var homePage: Response {
        let messages = account.outbox.reversed().map {
            "<li><b>\($0.code)</b> by \($0.channel) to \($0.recipient.escapedForMarkup)"
        }
        let session =
            authorizationServer.browserSessionID == nil
            ? "No browser is logged in." : "A browser is logged in."
        return .sandboxPage(
            "Outbox",
            """
            <ul>\(messages.joined().nonBlank ?? "<li>Nothing has been sent.")</ul>
            <p>\(session)
            <form method=post action=/sandbox/phone><p><button>Scan the push QR code, as a phone would</button></form>
            <form method=post action=/sandbox/step-up><p><button>Require a second factor for every existing login</button></form>
            <form method=post action=/sandbox/revoke><p><button>Revoke every login</button></form>
            <form method=post action=/sandbox/require-dpop><p><button>Require DPoP from now on</button></form>
            """)
    }
}
