internal import FoundationEssentials

/// An absolute URL whose host is beyond doubt. Text in which two parsers could find different hosts is refused.
///
/// `URLComponents` reads the scheme, the host and the port. The path, the query and the fragment stay exactly as they
/// were written, because grants store them. `URLComponents` would rewrite `/%41[` as `/%2541%5B`.
package struct StrictURL: Hashable, Sendable {
    package typealias Parameter = (name: String, value: String)

    /// The scheme, in lowercase.
    package let scheme: String
    /// The host in lowercase, or `nil` if the URL has no `//`. An IPv6 address keeps its brackets.
    package let host: String?
    /// The port, or `nil` if it is absent or the scheme's default.
    package let port: UInt16?
    package let path: String
    package let query: String?
    package let fragment: String?
    private let textBeforeQuery: String

    static let hostLengthLimit = 254
    private static let defaultPorts: [String: UInt16] = ["http": 80, "https": 443]

    /// Returns `nil` for a relative URL, user information, a control character, or a host that is not plain ASCII.
    package init?(_ text: String) {
        let hasControlCharacter = text.utf8.contains { $0 < 0x20 || $0 == 0x7F }
        guard !hasControlCharacter else { return nil }
        let (textBeforeFragment, fragment) = text.cut(at: "#")
        let (textBeforeQuery, query) = textBeforeFragment.cut(at: "?")
        guard let (origin, path) = Self.splitAtPath(textBeforeQuery),
            let components = URLComponents(string: origin, encodingInvalidCharacters: false),
            let scheme = components.scheme?.lowercased(), Self.isUnambiguous(components, writtenAs: origin)
        else { return nil }

        let port = components.port.flatMap { UInt16(exactly: $0) }
        let hasInvalidPort = port == nil && components.rangeOfPort != nil
        guard !hasInvalidPort else { return nil }

        self.scheme = scheme
        self.host = components.encodedHost?.lowercased()
        self.port = port == Self.defaultPorts[scheme] ? nil : port
        self.path = path
        self.query = query
        self.fragment = fragment
        self.textBeforeQuery = textBeforeQuery
    }

    /// Whether the scheme is `http` or `https`.
    package var isWeb: Bool { Self.defaultPorts[scheme] != nil }

    /// Whether the host is this computer. Unusual spellings, such as `127.1` and `0127.0.0.1`, do not count.
    package var isLoopback: Bool {
        guard let host else { return false }
        if host == "localhost" || host == "[::1]" { return true }
        let octets = host.split(separator: ".", omittingEmptySubsequences: false)
        let isPlainIPv4 = octets.count == 4 && octets.allSatisfy { UInt8($0).map(String.init) == String($0) }
        return isPlainIPv4 && octets[0] == "127"
    }

    /// Whether a browser treats a page at this URL as a secure context.
    package var isSecureContext: Bool {
        let isUnderLocalhost = host?.hasSuffix(".localhost") ?? false
        return scheme == "https" || isLoopback || isUnderLocalhost
    }

    /// The scheme, the host and the port.
    package var origin: String {
        var origin = "\(scheme):"
        if let host { origin += "//\(host)" }
        if let port { origin += ":\(port)" }
        return origin
    }

    /// The query's parameters, decoded once. A plus sign is not read as a space.
    package var parameters: [Parameter] {
        FormCoding.fields(in: Array((query ?? "").utf8), plusIsSpace: false)
    }

    /// The URL as it was written, with more parameters at the end of its query.
    package func text(adding parameters: [Parameter] = []) -> String {
        var text = textBeforeQuery
        if !parameters.isEmpty {
            text += "?"
            if let existing = query?.nonBlank { text += existing + "&" }
            text += FormCoding.encode(inOrder: parameters.map { ($0.name, $0.value) })
        } else if let query {
            text += "?" + query
        }
        if let fragment { text += "#" + fragment }
        return text
    }

    /// Splits `scheme://authority/path` or `scheme:path` where the path starts.
    private static func splitAtPath(_ text: String) -> (origin: String, path: String)? {
        guard case (let scheme, let rest?) = text.cut(at: ":") else { return nil }
        guard rest.utf8.starts(with: "//".utf8) else { return (scheme + ":", rest) }
        let (authority, path) = String(decoding: rest.utf8.dropFirst(2), as: UTF8.self).cut(at: "/")
        return ("\(scheme)://\(authority)", path.map { "/" + $0 } ?? "")
    }

    /// The policy: what RFC 3986 allows before the path, less whatever parsers disagree on.
    private static func isUnambiguous(_ components: URLComponents, writtenAs origin: String) -> Bool {
        // This leaves out user information, percent escapes and international names.
        guard origin.isAlphanumeric(or: "+-._:/[]"), let first = origin.first, first.isLetter else {
            return false
        }
        guard let host = components.encodedHost else { return true }
        let hasEmptyPort = origin.hasSuffix(":")
        let isName = host.isAlphanumeric(or: "-._")
        let isIPv6 =
            host.hasPrefix("[") && host.hasSuffix("]")
            && String(host.dropFirst().dropLast()).isAlphanumeric(or: ":.")
        return (isName || isIPv6) && host.utf8.count <= hostLengthLimit && !hasEmptyPort
    }
}

extension String {
    /// The text before the first `mark`, and the text after it if there is one.
    ///
    /// It compares bytes, because a combining accent after the mark would make one `Character` of the two.
    fileprivate func cut(at mark: Unicode.Scalar) -> (String, String?) {
        let parts = utf8.split(separator: UInt8(ascii: mark), maxSplits: 1, omittingEmptySubsequences: false)
            .map { String(decoding: $0, as: UTF8.self) }
        return (parts[0], parts.dropFirst().first)
    }
}
