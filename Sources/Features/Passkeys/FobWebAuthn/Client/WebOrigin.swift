internal import CFobPSL
import FobLinux
import FobText

/// A secure origin whose host is a domain name. Only such an origin may ask for a passkey.
package struct WebOrigin: Equatable, Sendable {
    package let text: String
    package let host: String

    /// WebAuthn limits how many differently named sites may share one relying party's credentials.
    private static let relatedLabelLimit = 5

    /// Google registered security keys under another domain of its own, and every browser makes this exception.
    private static let googlesAppIDs = [
        "https://www.gstatic.com/securitykey/origins.json",
        "https://www.gstatic.com/securitykey/a/google.com/origins.json",
    ]

    package init(_ origin: String) throws {
        guard let url = StrictURL(origin), url.isWeb, let host = url.host, ["", "/"].contains(url.path),
            url.query == nil, url.fragment == nil
        else { throw Failure("The origin must be a scheme and an ASCII host, such as https://example.com.") }
        guard host.isDomainName else {
            throw WebAuthnError(
                .security, message: "The origin's host must be a domain name, not an address.")
        }
        guard url.isSecureContext else {
            throw WebAuthnError(.security, message: "The origin must use https, or be localhost.")
        }
        text = url.origin
        self.host = host
    }

    /// The part of a host that its owner registered, such as `example.co.uk`. A public suffix has none.
    package static func registrableDomain(of host: String) -> String? {
        let list = psl_latest(nil)
        defer { psl_free(list) }
        // The Public Suffix List has no names with a final dot.
        let finalDot = host.hasSuffix(".") ? "." : ""
        return String(host.dropLast(finalDot.count)).withCString { name in
            psl_registrable_domain(list, name).map { String(cString: $0) + finalDot }
        }
    }

    /// Whether the RP ID is the host, or a parent domain of it that has the same owner.
    package func owns(_ rpID: String) -> Bool {
        if rpID == host { return true }
        guard rpID.isDomainName, let registrableDomain = Self.registrableDomain(of: host) else {
            return false
        }
        let isParentOfHost = host.hasSuffix(".\(rpID)")
        let isWithinRegistrableDomain = ".\(rpID)".hasSuffix(".\(registrableDomain)")
        return isParentOfHost && isWithinRegistrableDomain
    }

    /// Whether a site's `/.well-known/webauthn` document lists this origin.
    package func isRelated(byDocument bytes: [UInt8]) -> Bool {
        guard let items = (try? JSON(parsing: bytes))?["origins"].items else { return false }
        let holdsOnlyStrings = items.allSatisfy { $0 == .string($0.string) }
        guard holdsOnlyStrings else { return false }
        var seenLabels: Set<Substring> = []
        for url in items.prefix(1000).compactMap({ StrictURL($0.string) }) {
            guard let domain = url.host.flatMap(Self.registrableDomain) else { continue }
            let label = domain.prefix { $0 != "." }
            let isWithinLimit = seenLabels.count < Self.relatedLabelLimit || seenLabels.contains(label)
            guard isWithinLimit else { continue }
            if url.origin == text { return true }
            seenLabels.insert(label)
        }
        return false
    }

    /// The RP ID that a site claims, if this origin may use it. A site that claims none gets its host.
    func relyingPartyID(claimed: String?, fetchRelatedOrigins: (_ rpID: String) -> [UInt8]?) throws -> String
    {
        // Domain names have no case. Only ASCII is lowered, because some other letters would turn into ASCII ones.
        guard let claimed = claimed.map(Self.lowercasingASCII) else { return host }
        guard owns(claimed) || isRelated(to: claimed, fetch: fetchRelatedOrigins) else {
            throw WebAuthnError(
                .security,
                message:
                    "The RP ID is neither the origin's own domain nor one that lists it as a related origin.")
        }
        return claimed
    }

    /// An AppID must have the same owner as the origin, or one site could sign in with another's registrations.
    func check(appID: String) throws {
        if Self.googlesAppIDs.contains(appID), hasSameOwner(as: "google.com") { return }
        guard let url = StrictURL(appID), url.scheme == "https", let appHost = url.host,
            hasSameOwner(as: appHost)
        else {
            throw WebAuthnError(
                .security, message: "An AppID must be an https URL in the origin's own domain.")
        }
    }

    /// WebAuthn fixes these exact bytes. No part of them can hold a character that needs escaping.
    package func clientData(type: String, challenge: [UInt8], topOrigin: String? = nil) -> [UInt8] {
        let challenge = Base64.encodeForURL(challenge)
        var json = #"{"type":"\#(type)","challenge":"\#(challenge)","origin":"\#(text)","crossOrigin":"#
        if let topOrigin {
            // An origin that has no URL, such as a sandboxed page's, is written as "null".
            let top = StrictURL(topOrigin).flatMap { $0.isWeb ? $0.origin : nil } ?? "null"
            json += #"true,"topOrigin":"\#(top)"}"#
        } else {
            json += "false}"
        }
        return Array(json.utf8)
    }

    private static func lowercasingASCII(_ name: String) -> String {
        name.allSatisfy(\.isASCII) ? name.lowercased() : name
    }

    private func hasSameOwner(as otherHost: String) -> Bool {
        let ownDomain = Self.registrableDomain(of: host) ?? host
        let otherDomain = Self.registrableDomain(of: otherHost) ?? otherHost
        return ownDomain == otherDomain
    }

    private func isRelated(to rpID: String, fetch: (String) -> [UInt8]?) -> Bool {
        guard rpID.isDomainName, Self.registrableDomain(of: rpID) != nil else { return false }
        return fetch(rpID).map(isRelated(byDocument:)) ?? false
    }
}
