internal import CFobPSL
import FobHTTP
import FobLinux
import FobText

/// A secure origin whose host is a domain name: what may ask for a passkey.
package struct WebOrigin: Equatable, Sendable {
    package let text: String
    package let host: String

    private static let relatedLabelLimit = 5

    package init(_ origin: String) throws {
        guard let url = StrictURL(origin), url.isWeb, let host = url.host, ["", "/"].contains(url.path),
            url.query == nil, url.fragment == nil
        else { throw Failure("The origin must be a scheme and an ASCII host, such as https://example.com.") }
        guard host.isDomainName else {
            throw WebAuthnError.security("The origin's host must be a domain name, not an address.")
        }
        guard url.isSecureContext else {
            throw WebAuthnError.security("The origin must use https, or be localhost.")
        }
        (text, self.host) = (url.origin, host)
    }

    /// The part that its owner registered: `example.co.uk` for `login.example.co.uk`. `nil` for a public suffix.
    package static func registrableDomain(of host: String) -> String? {
        let list = psl_latest(nil)
        defer { psl_free(list) }
        // The list knows no names with a final dot.
        let dot = host.hasSuffix(".") ? "." : ""
        return String(host.dropLast(dot.count)).withCString {
            psl_registrable_domain(list, $0).map { String(cString: $0) + dot }
        }
    }

    /// Whether the RP ID is the host, or a parent of it that has the same owner.
    package func owns(_ rpID: String) -> Bool {
        rpID == host
            || rpID.isDomainName && host.hasSuffix(".\(rpID)")
                && Self.registrableDomain(of: host).map { ".\(rpID)".hasSuffix(".\($0)") } == true
    }

    /// Whether a site's `/.well-known/webauthn` lists this origin.
    package func isRelated(byDocument bytes: [UInt8]) -> Bool {
        guard let items = (try? JSON(parsing: bytes))?["origins"].items,
            items.allSatisfy({ $0 == .string($0.string) })
        else { return false }
        var labels: Set<Substring> = []
        for url in items.prefix(1000).compactMap({ StrictURL($0.string) }) {
            guard let label = url.host.flatMap(Self.registrableDomain)?.prefix(while: { $0 != "." }),
                labels.count < Self.relatedLabelLimit || labels.contains(label)
            else { continue }
            if url.origin == text { return true }
            labels.insert(label)
        }
        return false
    }

    func rpID(claimed: String?, until cancellation: Cancellation) throws -> String {
        guard let claimed else { return host }
        guard owns(claimed) || isRelated(to: claimed, until: cancellation) else {
            throw WebAuthnError.security(
                "The RP ID is neither the origin's own domain nor one that lists it as a related origin.")
        }
        return claimed
    }

    /// An AppID must have the same owner as the origin, or one site could sign in with another's registrations.
    func check(appID: String) throws {
        guard let url = StrictURL(appID), url.scheme == "https", let claimed = url.host,
            Self.registrableDomain(of: claimed) ?? claimed == Self.registrableDomain(of: host) ?? host
        else {
            throw WebAuthnError.security("extensions.appid must be an https URL in the origin's own domain.")
        }
    }

    private func isRelated(to rpID: String, until cancellation: Cancellation) -> Bool {
        guard rpID.isDomainName, Self.registrableDomain(of: rpID) != nil else { return false }
        var request = HTTPRequest("https://\(rpID)/.well-known/webauthn")
        request.followsRedirects = true
        guard let response = try? request.send(until: cancellation) else { return false }
        return response.status == 200 && response.mediaType == "application/json"
            && isRelated(byDocument: response.body)
    }

    /// WebAuthn fixes these bytes. No part can hold a character that needs escaping.
    package func clientData(type: String, challenge: [UInt8]) -> [UInt8] {
        Array(
            #"{"type":"\#(type)","challenge":"\#(Base64.encodeForURL(challenge))","origin":"\#(text)","crossOrigin":false}"#
                .utf8)
    }
}
