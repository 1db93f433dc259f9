import FobHTTP
import FobLinux
import FobText
import FoundationEssentials

/// The default transport. It follows no redirect.
struct CurlTransport: HTTPTransport {
    let tenant: Tenant

    func send(_ request: TransportRequest) async throws -> TransportResponse {
        var curlRequest = HTTPRequest(request.url.absoluteString)
        curlRequest.method = request.method
        curlRequest.headers = request.headers
        curlRequest.body = request.body.map { Array($0) }
        curlRequest.timeout = tenant.timeout
        if let file = tenant.certificateAuthorityFile { curlRequest.certificateAuthoritiesFile = file }

        let result = await Cancellation.run { [curlRequest] cancellation in
            Result { () throws(HTTPRequest.TransportError) in try curlRequest.send(until: cancellation) }
        }
        switch result {
        case .success(let response):
            return TransportResponse(
                status: response.status, headers: response.headers, body: Data(response.body))
        case .failure where Task.isCancelled:
            throw Auth0Error.canceled
        case .failure(.unreachable(let cause)):
            throw Auth0Error(
                .unreachable, message: "Cannot reach \(tenant.domain). libcurl says: “\(cause)”.",
                remedy: .checkConnection)
        case .failure(.interrupted(let cause)):
            throw Auth0Error(
                .unanswered, message: "\(tenant.domain) sent no complete response. libcurl says: “\(cause)”.",
                remedy: .tryAgain)
        case .failure(.unacceptable):
            throw Auth0Error(
                .unanswered, message: "\(tenant.domain) sent no complete response within the size limit.",
                remedy: .tryAgain)
        }
    }
}
