import FobCrypto
import FobHTTPServer
import FobText
import Synchronization

typealias Request = LoopbackServer.Request
typealias Response = LoopbackServer.Response

/// A simulated Auth0 tenant on loopback, with one user. It stores nothing on disk.
package final class Sandbox: Sendable {
    /// An Auth0 plan, which decides the rate limits.
    package enum Plan: String, CaseIterable, Sendable {
        case free = "free"
        case paid = "paid"
        case unlimited = "unlimited"
    }

    /// A code that a real tenant would have sent by text message, voice call or email.
    package struct SentCode: Sendable {
        package let channel: String
        package let recipient: String
        package let code: String

        package var json: JSON { ["channel": channel, "to": recipient, "code": code] }
    }

    package static let clientID = "fob-sandbox"
    static let user = (id: "sandbox|1", email: "sandbox@example.com")

    /// A bearer token with every scope, which is valid for as long as the sandbox runs.
    package let accessToken: String
    /// The server's certificate in PEM, if it uses TLS.
    package let certificate: String?
    private let server: LoopbackServer

    package var domain: String { "127.0.0.1:\(server.port)" }
    package var address: String { (certificate == nil ? "http://" : "https://") + domain }

    package init(plan: Plan, port: UInt16, usesTLS: Bool, didSend: @escaping @Sendable (SentCode) -> Void)
        throws
    {
        let identity =
            try usesTLS ? SigningKey(generating: .es256).loopbackIdentity(named: "Fob sandbox") : nil
        let tenant = SandboxTenant(
            authorizationServer: try AuthorizationServer(),
            account: SandboxAccount(plan: plan, didSend: didSend))
        accessToken = tenant.authorizationServer.tokens.permanentToken
        certificate = identity?.certificate

        let sharedTenant = Mutex(tenant)
        server = try LoopbackServer(port: port, tls: identity) { request in
            // The origin follows the Host header, so that a proxy can stand in front. It must be on loopback, so that
            // no other site can reach the sandbox by pointing its own name here.
            let scheme = usesTLS ? "https://" : "http://"
            guard let url = StrictURL(scheme + (request.headers["host"] ?? "")), url.isLoopback else {
                return Response(421)
            }
            var response = sharedTenant.withLock { $0.respond(to: request, at: url.origin) }
            response.headers["X-Sandbox"] = "Fob's sandbox, and no real tenant"
            return response
        }
    }
}
