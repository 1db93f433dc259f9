// The URL parser as release 0.1.0 had it, unchanged, for FirstReleaseTests to compare with.

import FobText

/// An absolute URL, read strictly: what two parsers could take for different hosts is refused.
struct FirstReleaseURL: Hashable, Sendable {
    typealias Parameter = (name: String, value: String)

    /// In lower case, as the host is.
    let scheme: String
    /// `nil` without `//`. An IPv6 address keeps its brackets.
    let host: String?
    /// `nil` for the scheme's own port.
    let port: UInt16?
    let path: String
    let query: String?
    let fragment: String?
    /// All before the query, as it was written.
    private let start: String

    /// `nil` for a relative URL, user information, a control character, or a host that is not plain ASCII.
    init?(_ text: String) {
        guard !text.utf8.contains(where: { $0 < 0x20 || $0 == 0x7F }) else { return nil }
        let (body, fragment) = text.cut(at: "#")
        (start, query) = body.cut(at: "?")
        self.fragment = fragment
        guard case (let scheme, let rest?) = start.cut(at: ":"), scheme.first?.isLetter == true,
            scheme.isAlphanumeric(or: "+-.")
        else { return nil }
        self.scheme = scheme.lowercased()
        guard rest.utf8.starts(with: "//".utf8) else {
            (host, port, path) = (nil, nil, rest)
            return
        }
        let (authority, path) = String(decoding: rest.utf8.dropFirst(2), as: UTF8.self).cut(at: "/")
        guard let (host, port) = Self.hostAndPort(authority), host.utf8.count <= 254 else { return nil }
        self.host = host.lowercased()
        self.port = port == Self.webPorts[self.scheme] ? nil : port
        self.path = path.map { "/" + $0 } ?? ""
    }

    var isWeb: Bool { Self.webPorts[scheme] != nil }

    var isLoopback: Bool {
        let numbers = (host ?? "").split(separator: ".", omittingEmptySubsequences: false)
        let isIPv4 = numbers.count == 4 && numbers.allSatisfy { UInt8($0).map(String.init) == String($0) }
        return host == "localhost" || host == "[::1]" || isIPv4 && numbers[0] == "127"
    }

    /// Whether a browser takes it for a secure context.
    var isSecure: Bool { scheme == "https" || isLoopback || host?.hasSuffix(".localhost") == true }

    /// Scheme, host and port.
    var origin: String {
        "\(scheme):" + (host.map { "//\($0)" } ?? "") + (port.map { ":\($0)" } ?? "")
    }

    /// The query's items, decoded once. A plus sign stays one.
    var parameters: [Parameter] {
        func decoded(_ text: String) -> String {
            PercentCoding.decode(text.utf8)
        }
        return (query ?? "").utf8.split(separator: UInt8(ascii: "&")).map {
            let (name, value) = String(decoding: $0, as: UTF8.self).cut(at: "=")
            return (decoded(name), decoded(value ?? ""))
        }
    }

    /// The URL as it was written, with more items at the end of its query.
    func text(adding parameters: [Parameter] = []) -> String {
        let items =
            (query?.nonBlank.map { [$0] } ?? []) + parameters.map { "\($0)=\(PercentCoding.encode($1))" }
        let query = parameters.isEmpty ? query : items.joined(separator: "&")
        return start + (query.map { "?" + $0 } ?? "") + (fragment.map { "#" + $0 } ?? "")
    }

    private static let webPorts: [String: UInt16] = ["http": 80, "https": 443]

    private static func hostAndPort(_ authority: String) -> (String, UInt16?)? {
        var (host, port) = authority.cut(at: ":")
        if case (let address, let rest?) = authority.cut(at: "]"), address.first == "[" {
            guard String(address.dropFirst()).isAlphanumeric(or: ":."), rest.cut(at: ":").0.isEmpty else {
                return nil
            }
            (host, port) = (address + "]", rest.cut(at: ":").1)
        } else if !host.isAlphanumeric(or: "-._") {
            return nil
        }
        guard let port else { return (host, nil) }
        return port.isAlphanumeric(or: "") ? UInt16(port).map { (host, $0) } : nil
    }
}

extension String {
    /// What is before the first `mark`, and what is after it. By bytes, since an accent can join any character.
    fileprivate func cut(at mark: Unicode.Scalar) -> (String, String?) {
        let parts = utf8.split(separator: UInt8(ascii: mark), maxSplits: 1, omittingEmptySubsequences: false)
            .map { String(decoding: $0, as: UTF8.self) }
        return (parts[0], parts.dropFirst().first)
    }
}
