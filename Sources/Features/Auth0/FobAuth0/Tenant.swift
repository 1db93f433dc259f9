import FobHTTP
import FobLinux
import FobText

/// An Auth0 tenant, and your application there.
public struct Tenant: Hashable, Sendable {
    /// As it was given, less `https://`.
    public let domain: String
    public let clientID: String
    public let audience: String
    let url: StrictURL
    /// With no final slash.
    let baseAddress: String
    /// A file of certificate authorities, for a sandbox's own.
    package var certificateAuthorityFile: String?
    /// How long a call may take.
    package var timeout = 15

    /// - Parameters:
    ///   - domain: Such as `example.eu.auth0.com`. It is reached by HTTPS, but a loopback address by plain HTTP unless it starts with `https://`.
    ///   - audience: By default the My Account API's, `https://DOMAIN/me/`.
    public init(domain: String, clientID: String, audience: String? = nil) throws(Auth0Error) {
        let text = domain.trimmed
        let scheme =
            text.split(separator: "://").count > 1
            ? "" : StrictURL("http://\(text)")?.isLoopback == true ? "http://" : "https://"
        guard let url = StrictURL(scheme + text), url.isWeb, url.host?.isEmpty == false, url.query == nil,
            url.fragment == nil, url.path.isAlphanumeric(or: "/-._~")
        else {
            throw Auth0Error(.invalid, "The domain must look like example.eu.auth0.com.")
        }
        guard url.scheme == "https" || url.isLoopback else {
            throw Auth0Error(.invalid, "A tenant must use HTTPS. Leave http:// out.")
        }
        guard (1...200).contains(clientID.trimmed.count) else {
            throw Auth0Error(
                .invalid, "The client ID is missing. It is in the application's settings at Auth0.")
        }
        (self.url, self.clientID) = (url, clientID.trimmed)
        baseAddress = url.origin + url.path.dropLast(url.path.hasSuffix("/") ? 1 : 0)
        self.domain = String(baseAddress.dropFirst(url.scheme.count + 3))
        self.audience = audience ?? "https://\(self.domain)/me/"
    }

    /// With its scheme, which tells it from any other.
    package var address: String { baseAddress }

    /// No real tenant is on loopback.
    package var isSandbox: Bool { url.isLoopback }

    /// For people, and not yet safe for a terminal.
    package var label: String { isSandbox ? "\(domain) (sandbox)" : domain }

    /// No redirect is followed.
    func send(_ method: String, _ address: String, headers: [String: String] = [:], body: String? = nil)
        async throws -> HTTPResponse
    {
        var request = HTTPRequest(address)
        (request.method, request.body, request.timeout) = (method, body.map { Array($0.utf8) }, timeout)
        (request.headers, request.certificateAuthoritiesFile) = (
            headers.merging(["Accept": "application/json"]) { $1 },
            certificateAuthorityFile ?? request.certificateAuthoritiesFile
        )
        let result = await Cancellation.run { [request] cancellation in
            Result { () throws(HTTPRequest.TransportError) in try request.send(until: cancellation) }
        }
        return try result.mapError { Task.isCancelled ? Auth0Error.cancelled : Auth0Error($0, from: domain) }
            .get()
    }
}
