import FobText

/// A place where an account's codes are used: a domain, a host, an IP address, or a web or ssh URL.
///
/// Only the user, or the user's export, ever names a site. A domain that Fob guesses is never one.
package struct Site: Hashable, Comparable, Sendable, CustomStringConvertible {
    /// The normalized text, such as `example.com`, `https://example.com/login` or `ssh://me@bastion`.
    package let description: String
    /// `http`, `https` or `ssh`, or `nil` if none was written.
    package let scheme: String?
    /// The user of an ssh URL. No other URL keeps one.
    package let user: String?
    /// The host in lowercase, without a final dot. An IPv6 address has brackets.
    package let host: String
    package let port: UInt16?

    package static let countLimit = 100

    /// Reads what a user typed. It drops whatever may be a credential: a password, the query, the fragment,
    /// and a path that is more than plain words.
    package init(_ text: String) throws {
        guard let site = Site(parsing: text) else {
            let isInternational = !text.allSatisfy(\.isASCII)
            throw Failure(
                "A site must be a domain, a host, or an http, https or ssh URL.", code: .invalidSite,
                remedy: isInternational ? RecordRemedy.writeSiteInASCII : RecordRemedy.writeSiteAsDomain)
        }
        self = site
    }

    /// Reads a field that may hold anything, such as a password manager's URL. There, a lone word is more
    /// likely a name than a host, and `me@example.com` is an email address.
    package init?(found text: String) {
        guard let site = Site(parsing: text) else { return nil }
        let isLoneWord = site.scheme == nil && !site.host.contains(".") && site.host != "localhost"
        guard !isLoneWord else { return nil }
        self = site
    }

    init?(parsing text: String) {
        let text = text.trimmed
        // A browser reads a backslash as a slash, so it would find another host in such a URL.
        guard !text.contains("\\") else { return nil }
        let schemeEnd = text.firstRange(of: "://")
        let scheme = schemeEnd.map { text[..<$0.lowerBound].lowercased() }
        guard [nil, "http", "https", "ssh"].contains(scheme) else { return nil }

        let rest = text[(schemeEnd?.upperBound ?? text.startIndex)...].prefix { $0 != "?" && $0 != "#" }
        let authority = rest.prefix { $0 != "/" }
        let parts = authority.split(separator: "@", omittingEmptySubsequences: false)
        guard let address = parts.last, parts.count == 1 || scheme != nil,
            let (host, port) = Self.parseHostAndPort(in: String(address), scheme: scheme)
        else { return nil }

        let isSSH = scheme == "ssh"
        let user = isSSH && parts.count > 1 ? String(parts[0].prefix { $0 != ":" }).nonBlank : nil
        guard user?.isAlphanumeric(or: "-._") ?? true else { return nil }
        let path = isSSH ? "" : Self.plainPath(rest[authority.endIndex...])

        self.scheme = scheme
        self.user = user
        self.host = host
        self.port = port
        description = [
            scheme.map { "\($0)://" }, user.map { "\($0)@" }, host, port.map { ":\($0)" }, path,
        ].compactMap(\.self).joined()
    }

    package var hostAndPort: String { port.map { "\(host):\($0)" } ?? host }

    /// The address that opens the site in a browser, or `nil` for an ssh URL.
    package var webAddress: String? {
        if scheme == "ssh" { return nil }
        return scheme == nil ? "https://\(description)" : description
    }

    package static func < (left: Site, right: Site) -> Bool {
        (left.host, left.description) < (right.host, right.description)
    }

    private static func parseHostAndPort(in address: String, scheme: String?) -> (String, UInt16?)? {
        let address = address.lowercased()
        // Most sites are plain domains, and every list of accounts reads them all.
        if address.isDomainName { return validHost(address).map { ($0, nil) } }
        let isBareIPv6 = address.count { $0 == ":" } > 1 && !address.hasPrefix("[")
        guard let url = StrictURL("\(scheme ?? "site")://\(isBareIPv6 ? "[\(address)]" : address)"),
            let host = url.host.flatMap(validHost), url.port != 0
        else { return nil }
        return (host, url.port)
    }

    private static func validHost(_ host: String) -> String? {
        if host.isDomainName {
            guard !host.hasPrefix("-") else { return nil }
            return host.hasSuffix(".") ? String(host.dropLast()) : host
        }
        let octets = host.split(separator: ".", omittingEmptySubsequences: false)
        let isIPv4 = octets.count == 4 && octets.allSatisfy { UInt8($0).map(String.init) == String($0) }
        let isIPv6 =
            host.hasPrefix("[") && host.count { $0 == ":" } > 1
            && host.allSatisfy { $0.isHexDigit || "[]:.".contains($0) }
        return isIPv4 || isIPv6 ? host : nil
    }

    /// A path such as `/users/sign_in`, or nothing if a part of it could be a token.
    private static func plainPath(_ path: Substring) -> String {
        let segments = path.split(separator: "/")
        let isPlain = segments.allSatisfy { segment in
            segment.count <= 15
                && segment.allSatisfy { ("a"..."z").contains($0) && $0.isASCII || "-_.".contains($0) }
        }
        return isPlain && segments.count <= 4 ? segments.map { "/\($0)" }.joined() : ""
    }
}

extension Site: JSONRepresentable {
    package var json: JSON { description.json }
}
