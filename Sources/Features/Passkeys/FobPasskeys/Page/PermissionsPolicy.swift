import FobText

/// Works out which of WebAuthn's features a frame may use, for browsers that do not say.
///
/// It follows W3C's Permissions Policy, in which both features have the default allowlist `self`.
package enum PermissionsPolicy {
    package enum Feature: String, CaseIterable, Sendable {
        case create = "publickey-credentials-create"
        case get = "publickey-credentials-get"
    }

    /// The element that holds a frame.
    package struct Container {
        let allow: String
        /// The origin of the `src` attribute, which the frame may since have left.
        let source: String

        package init(allow: String, source: String) {
            self.allow = allow
            self.source = source
        }
    }

    package struct Document {
        let origin: String
        /// The `Permissions-Policy` header, which is empty if the response had none.
        let header: String
        /// The element that holds the next frame on the way to the one that asks.
        let child: Container?

        package init(origin: String, header: String, child: Container? = nil) {
            self.origin = origin
            self.header = header
            self.child = child
        }
    }

    /// - Parameter documents: The document that asks and those around it, the top one last.
    package static func allows(_ feature: Feature, in documents: [Document]) -> Bool {
        documents.allSatisfy { $0.declares(feature, for: $0.origin) }
            && zip(documents, documents.dropFirst()).allSatisfy { child, parent in
                parent.declares(feature, for: child.origin) && parent.delegates(feature, to: child.origin)
            }
    }
}

extension PermissionsPolicy.Document {
    /// Whether the header leaves the feature open to an origin. The last mention of the feature counts.
    fileprivate func declares(_ feature: PermissionsPolicy.Feature, for candidate: String) -> Bool {
        let members = header.split(outsideQuotesAt: [","]).map { $0.trimmed }
        let name = { (member: String) in member.prefix { $0 != "=" && $0 != ";" } }
        guard let member = members.last(where: { name($0) == feature.rawValue }) else { return true }
        return String(member.dropFirst(feature.rawValue.count + 1))
            .split(outsideQuotesAt: ["(", ")", " ", "\t"])
            .compactMap { $0.split(outsideQuotesAt: [";"]).first }
            .contains { item in
                switch item {
                case "*": true
                case "self": isSameOrigin(origin, candidate)
                default: item.hasPrefix("\"") && matches(candidate, pattern: item.dropFirst().dropLast())
                }
            }
    }

    /// Whether the `allow` attribute passes the feature on to an origin. The first mention of the feature counts.
    fileprivate func delegates(_ feature: PermissionsPolicy.Feature, to candidate: String) -> Bool {
        guard let child else { return false }
        let directives = child.allow.split(separator: ";").map { $0.split(whereSeparator: \.isWhitespace) }
        guard let items = directives.first(where: { $0.first == feature.rawValue[...] })?.dropFirst() else {
            return isSameOrigin(origin, candidate)
        }
        return (items.isEmpty ? ["'src'"] : items).contains { item in
            switch item.lowercased() {
            case "*": true
            case "'self'": isSameOrigin(origin, candidate)
            case "'src'": isSameOrigin(child.source, candidate)
            default: StrictURL(String(item))?.origin == candidate
            }
        }
    }
}

/// Sandboxed documents all have the origin "null", but no two of them have the same origin.
private func isSameOrigin(_ first: String, _ second: String) -> Bool { first == second && first != "null" }

/// In a header, an origin may have `*` for its subdomains or its port, as in `https://*.example.com:*`.
private func matches(_ origin: String, pattern: Substring) -> Bool {
    let hasAnyPort = pattern.hasSuffix(":*")
    let parts = pattern.dropLast(hasAnyPort ? 2 : 0).split(separator: "://*.", maxSplits: 1)
    guard let allowed = StrictURL(parts.joined(separator: "://")), let allowedHost = allowed.host,
        let url = StrictURL(origin), let host = url.host
    else { return false }
    let isHostAllowed = parts.count > 1 ? host.hasSuffix(".\(allowedHost)") : host == allowedHost
    return isHostAllowed && url.scheme == allowed.scheme && (hasAnyPort || url.port == allowed.port)
}

extension String {
    /// Splits a structured header, whose quoted strings may hold any separator.
    fileprivate func split(outsideQuotesAt separators: Set<Character>) -> [String] {
        var parts = [""]
        var isQuoted = false
        var isEscaped = false
        for character in self {
            if character == "\"", !isEscaped { isQuoted.toggle() }
            isEscaped = isQuoted && !isEscaped && character == "\\"
            if !isQuoted, separators.contains(character) {
                parts.append("")
            } else {
                parts[parts.count - 1].append(character)
            }
        }
        return parts.filter { !$0.isEmpty }
    }
}
