import FoundationEssentials

/// Sends the HTTP requests of a ``MyAccount`` or a ``Login``. By default they use libcurl.
///
/// Conform to this to use your app's own HTTP client, or to test with no server.
public protocol HTTPTransport: Sendable {
    /// Sends one request, and returns the response whatever its status.
    ///
    /// Do not follow redirects, because the request holds tokens.
    ///
    /// - Throws: An ``Auth0Error`` of the kind `unreachable` if nothing was sent. An error of any other type is taken
    ///   to mean that the server may have acted on the request.
    func send(_ request: TransportRequest) async throws -> TransportResponse
}

/// A request for an ``HTTPTransport`` to send. Printing it shows neither its headers nor its body.
public struct TransportRequest: Sendable {
    /// The HTTP method, such as `GET`.
    public let method: String
    /// The URL, which is always at the tenant.
    public let url: URL
    /// The headers, which can hold an access token.
    public let headers: [String: String]
    /// The body, which is JSON or a form.
    public let body: Data?

    /// Makes a request, such as for a test of your own transport.
    public init(method: String, url: URL, headers: [String: String] = [:], body: Data? = nil) {
        self.method = method
        self.url = url
        self.headers = headers
        self.body = body
    }
}

/// The response that an ``HTTPTransport`` received. Printing it shows only its status.
public struct TransportResponse: Sendable {
    /// The HTTP status code.
    public let status: Int
    /// The headers, by their names in lowercase.
    public let headers: [String: String]
    /// The body, which can hold tokens and secrets.
    public let body: Data

    /// Makes a response. The names of the headers may be in any case.
    public init(status: Int, headers: [String: String] = [:], body: Data = Data()) {
        self.status = status
        self.headers = Dictionary(headers.map { ($0.key.lowercased(), $0.value) }) { "\($0), \($1)" }
        self.body = body
    }
}

extension TransportRequest: CustomStringConvertible, CustomReflectable {
    /// The method and the URL.
    public var description: String { "\(method) \(url.absoluteString)" }
    /// A mirror with no children, so that `dump` shows no secret.
    public var customMirror: Mirror { Mirror(self, children: []) }
}

extension TransportResponse: CustomStringConvertible, CustomReflectable {
    /// The status.
    public var description: String { "status \(status)" }
    /// A mirror with no children, so that `dump` shows no secret.
    public var customMirror: Mirror { Mirror(self, children: []) }
}
