import FobText
import FoundationEssentials
import Synchronization

/// Sends requests to one of a tenant's servers, with a DPoP proof where one is needed.
///
/// The authorization server and the API each have their own client, because each issues its own nonces.
final class TenantClient: Sendable {
    let tenant: Tenant
    private let transport: any HTTPTransport
    private let dpopNonce = Mutex<String?>(nil)

    init(_ tenant: Tenant, transport: (any HTTPTransport)? = nil) {
        self.tenant = tenant
        self.transport = transport ?? CurlTransport(tenant: tenant)
    }

    /// Sends a request. If the server asks for a proof with a new nonce, it sends the request once more (RFC 9449, section 8).
    func send(
        _ method: String, _ address: String, headers: [String: String] = [:], body: String? = nil,
        makeProof: Credentials.ProofMaker? = nil
    ) async throws -> TenantResponse {
        guard let url = URL(string: address) else {
            throw Auth0Error(.unreachable, message: "The address is not valid.", remedy: .checkDomain)
        }
        func attempt() async throws -> TenantResponse {
            var headers = headers
            headers["Accept"] = "application/json"
            if let makeProof { headers["DPoP"] = try await proof(by: makeProof, method: method, url: url) }
            let request = TransportRequest(
                method: method, url: url, headers: headers, body: body.map { Data($0.utf8) })
            let response = TenantResponse(try await send(request), requestHadProof: makeProof != nil)
            if let nonce = response.headers["dpop-nonce"] { dpopNonce.withLock { $0 = nonce } }
            return response
        }
        let response = try await attempt()
        return response.asksForNewNonce ? try await attempt() : response
    }

    private func proof(by makeProof: Credentials.ProofMaker, method: String, url: URL) async throws -> String
    {
        do {
            return try await makeProof(method, url, dpopNonce.withLock(\.self))
        } catch {
            throw Auth0Error(error)
        }
    }

    private func send(_ request: TransportRequest) async throws -> TransportResponse {
        do {
            return try await transport.send(request)
        } catch let error as Auth0Error {
            throw error
        } catch {
            if error is CancellationError || Task.isCancelled { throw Auth0Error.canceled }
            // The error's own text is left out, because another HTTP client may quote the request in it.
            throw Auth0Error(
                .unanswered, message: "\(tenant.domain) sent no complete response.", remedy: .tryAgain)
        }
    }
}
