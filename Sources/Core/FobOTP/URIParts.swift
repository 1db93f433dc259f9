/// A link taken apart and unescaped, before any of it is judged.
package struct URIParts {
    package let type: String
    package let label: String
    private var query: [String: [String]] = [:]

    package init(_ text: String) throws(OTPError) {
        guard text.utf8.count <= 65_536 else { throw .uriTooLong }
        let (scheme, rest) = Self.split(Array(text.trimmed.utf8)[...], at: ":")
        let (path, parameters) = Self.split(rest.drop { $0 == UInt8(ascii: "/") }, at: "?")
        // Two links run together would put the second one's secret in the first one's name.
        guard Self.linkStarts(in: parameters).isEmpty else { throw .conflictingParameter("secret") }
        switch String(decoding: scheme, as: UTF8.self).lowercased() {
        case "otpauth", "apple-otpauth":
            let (type, label) = Self.split(path, at: "/")
            self.type = String(decoding: type, as: UTF8.self)
            self.label = PercentCoding.decode(label)
        case "motp":
            type = "motp"
            label = PercentCoding.decode(path)
        case "steam":
            type = "steam"
            label = "Steam:"
            query["secret"] = [PercentCoding.decode(path)]
        default: throw .notOTPAuth
        }
        for parameter in parameters.split(separator: UInt8(ascii: "&")) {
            // A link copied out of HTML has "&amp;" between its parameters.
            let unescaped = parameter.starts(with: "amp;".utf8) ? parameter.dropFirst(4) : parameter
            let (key, escaped) = Self.split(unescaped, at: "=")
            let value = PercentCoding.decode(escaped, plusIsSpace: true).trimmed
            guard !value.isEmpty else { continue }
            // A secret may be in short groups, but words after a whole one would become part of it.
            let groups = escaped.split(separator: UInt8(ascii: " "))
            if String(decoding: key, as: UTF8.self).lowercased() == "secret", groups.count > 1,
                groups[0].count > 8
            {
                throw .invalidSecret("other words follow it")
            }
            query[PercentCoding.decode(key, plusIsSpace: true).trimmed.lowercased(), default: []].append(
                value)
        }
    }

    /// Where links of one-time codes start in `text`.
    package static func linkStarts(in text: ArraySlice<UInt8>) -> [Int] {
        text.indices.filter { text[$0] == UInt8(ascii: ":") && text[$0...].starts(with: ":/".utf8) }
            .compactMap { colon in
                let before = String(decoding: text[..<colon].suffix(20), as: UTF8.self).lowercased()
                return ["apple-otpauth", "otpauth-migration", "otpauth", "steam", "motp"].first(
                    where: before.hasSuffix
                ).map { colon - $0.count }
            }
    }

    package func first(_ key: String) -> String? { query[key]?.first }

    /// For parameters that decide the code, where choosing between two values would be a guess.
    func only(_ key: String) throws(OTPError) -> String? {
        guard Set(query[key] ?? []).count <= 1 else { throw .conflictingParameter(key) }
        return first(key)
    }

    private static func split(
        _ bytes: ArraySlice<UInt8>, at separator: Unicode.Scalar
    ) -> (ArraySlice<UInt8>, ArraySlice<UInt8>) {
        guard let index = bytes.firstIndex(of: UInt8(ascii: separator)) else { return (bytes, []) }
        return (bytes[..<index], bytes[(index + 1)...])
    }
}
