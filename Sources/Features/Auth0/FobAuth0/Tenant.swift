import FobText
import FoundationEssentials

/// An Auth0 tenant, and your application there.
public struct Tenant: Hashable, Sendable {
    /// The domain as it was given, in lowercase and without its scheme.
    public let domain: String
    /// The client ID of your application.
    public let clientID: String
    /// The audience that access tokens are requested for.
    public let audience: String
    /// The tenant's base URL, without a final slash.
    public let url: URL

    let strictURL: StrictURL
    /// ``url`` as text. This is what a saved login stores.
    package let address: String
    /// A file of certificate authorities to trust instead of the system's, as a sandbox needs.
    package var certificateAuthorityFile: String?
    /// The time limit for a request, in seconds.
    package var timeout = 15

    /// Checks a domain and a client ID, without contacting the tenant.
    ///
    /// - Parameters:
    ///   - domain: A domain such as `example.eu.auth0.com`. It is reached by HTTPS. A loopback address is reached by
    ///     plain HTTP, unless it starts with `https://`.
    ///   - clientID: The client ID of a native application.
    ///   - audience: By default that of the My Account API, `https://DOMAIN/me/`.
    public init(domain: String, clientID: String, audience: String? = nil) throws(Auth0Error) {
        let invalidDomain = Auth0Error(.invalid, "The domain must look like example.eu.auth0.com.")
        guard let strictURL = StrictURL(Self.addingScheme(to: domain.trimmed)), Self.isBaseURL(strictURL)
        else { throw invalidDomain }
        let protectsTokensInTransit = strictURL.scheme == "https" || strictURL.isLoopback
        guard protectsTokensInTransit else {
            throw Auth0Error(.invalid, "A tenant must use HTTPS. Leave out http://.")
        }
        guard (1...200).contains(clientID.trimmed.count) else {
            throw Auth0Error(
                .invalid, "The client ID is missing. It is in the application's settings at Auth0.")
        }

        let address = strictURL.origin + strictURL.path.dropLast(strictURL.path.hasSuffix("/") ? 1 : 0)
        guard let url = URL(string: address) else { throw invalidDomain }
        self.url = url
        self.strictURL = strictURL
        self.address = address
        self.domain = String(address.dropFirst("\(strictURL.scheme)://".count))
        self.clientID = clientID.trimmed
        self.audience = audience ?? "https://\(self.domain)/me/"
    }

    /// Whether this is on loopback, where no real tenant is.
    package var isSandbox: Bool { strictURL.isLoopback }

    /// The name to show to users. It is not escaped for a terminal.
    package var label: String { isSandbox ? "\(domain) (sandbox)" : domain }

    private static func addingScheme(to text: String) -> String {
        let hasScheme = text.split(separator: "://").count > 1
        if hasScheme { return text }
        let isLoopback = StrictURL("http://\(text)")?.isLoopback ?? false
        return isLoopback ? "http://\(text)" : "https://\(text)"
    }

    private static func isBaseURL(_ url: StrictURL) -> Bool {
        guard url.isWeb, let host = url.host, !host.isEmpty else { return false }
        return url.query == nil && url.fragment == nil && url.path.isAlphanumeric(or: "/-._~")
    }
}
