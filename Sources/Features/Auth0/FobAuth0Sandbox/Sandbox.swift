import FobCrypto
import FobHTTPServer
import FobText
import Synchronization

typealias Request = LoopbackServer.Request
typealias Response = LoopbackServer.Response

/// A pretend Auth0 tenant on loopback, with one user. It forgets everything when it ends.
package final class Sandbox: Sendable {
    /// Auth0's limits for a user in a minute.
    package enum Plan: String, CaseIterable, Sendable {
        case free = "free"
        case paid = "paid"
        case unlimited = "unlimited"

        var limits: (read: Int, filtered: Int, write: Int) {
            [.free: (2, 5, 2), .paid: (5, 10, 5)][self] ?? (1_000_000, 1_000_000, 1_000_000)
        }
    }

    /// What a real tenant would have sent by text, voice or email.
    package struct SentCode: Sendable {
        package let channel: String
        package let recipient: String
        package let code: String

        package var json: JSON { ["channel": channel, "to": recipient, "code": code] }
    }

    package static let clientID = "fob-sandbox"
    static let user = (id: "sandbox|1", email: "sandbox@example.com")

    /// It works for as long as the sandbox runs.
    package let accessToken: String
    /// In PEM, with TLS.
    package let certificate: String?
    private let server: LoopbackServer

    package var domain: String { "127.0.0.1:\(server.port)" }
    package var address: String { (certificate == nil ? "http://" : "https://") + domain }

    package init(plan: Plan, port: UInt16, usesTLS: Bool, didSend: @escaping @Sendable (SentCode) -> Void)
        throws
    {
        let identity =
            try usesTLS ? SigningKey(generating: .es256).loopbackIdentity(named: "Fob sandbox") : nil
        let authority = try AuthorizationServer()
        (accessToken, certificate) = (authority.lastingToken, identity?.certificate)
        let state = SharedSandboxState(
            SandboxState(authority: authority, account: SandboxAccount(plan: plan, didSend: didSend)))
        server = try LoopbackServer(port: port, tls: identity) { request in
            // Its name follows the request's, so that a proxy can stand before it. No other site's page may borrow it.
            guard let url = StrictURL((usesTLS ? "https://" : "http://") + (request.headers["host"] ?? "")),
                url.isLoopback
            else { return Response(421) }
            var response = state.value.withLock { $0.answer(request, at: url.origin) }
            response.headers["X-Sandbox"] = "Fob's sandbox, and no real tenant"
            return response
        }
    }
}

private final class SharedSandboxState: Sendable {
    let value: Mutex<SandboxState>

    init(_ state: SandboxState) { value = Mutex(state) }
}

private struct SandboxState {
    var authority: AuthorizationServer
    var account: SandboxAccount

    mutating func answer(_ request: Request, at origin: String) -> Response {
        switch (request.method, request.path) {
        case (_, let path) where path.hasPrefix("/me/v1/"):
            return account.answer(request, scopes: authority.scopes(of: request), at: origin)
        case ("GET", "/"): return home
        case ("GET", "/sandbox/outbox"): return Response(200, json: account.outbox.map(\.json).json)
        case ("POST", "/sandbox/phone"): account.enrollPhone(ticket: nil)
        case ("POST", "/sandbox/step-up"): authority.demandSecondFactor()
        case ("POST", "/appliance-mfa/api/enroll"):
            let ticket = request.headers["authorization"]?.split(separator: "\"").dropFirst().first.map(
                String.init)
            return account.enrollPhone(ticket: ticket ?? "")
                ? Response(201, json: ["id": "dev_sandbox"])
                : Response(404, json: ["errorCode": "enrollment_transaction_not_found"])
        default: return authority.answer(request, at: origin, account: &account)
        }
        return Response(303, headers: ["Location": "/"])
    }

    private var home: Response {
        let messages = account.outbox.reversed().map {
            "<li><b>\($0.code)</b> by \($0.channel) to \($0.recipient.escapedForMarkup)"
        }
        return .sandboxPage(
            "Outbox",
            """
            <ul>\(messages.joined().nonBlank ?? "<li>Nothing has been sent.")</ul>
            <form method=post action=/sandbox/phone><p><button>Scan the push QR code, as a phone would</button></form>
            <form method=post action=/sandbox/step-up><p><button>Demand a second factor at the next action</button></form>
            """)
    }
}

extension Response {
    static func sandboxPage(_ title: String, _ html: String, status: Int = 200) -> Response {
        Response(
            status, title: "Sandbox: \(title)",
            html: "<p>This is Fob's sandbox, and no real Auth0 tenant.\(html)")
    }
}
