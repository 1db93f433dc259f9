import FobText

/// The parts of an otpauth link, unescaped but not yet validated.
package struct OTPAuthComponents {
    package let type: String
    package let label: String
    private var query: [NamedValue] = []

    package init(_ text: String) throws(OTPError) {
        guard text.utf8.count <= 65_536 else { throw .uriTooLong }
        let (scheme, rest) = Self.split(Array(text.trimmed.utf8)[...], at: ":")
        let (path, parameters) = Self.splitAtQuery(rest.drop { $0 == UInt8(ascii: "/") })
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
            query = [NamedValue("secret", PercentCoding.decode(path))]
        default: throw .notOTPAuth
        }
        for parameter in parameters.split(separator: UInt8(ascii: "&")) {
            // A link copied out of HTML has "&amp;" between its parameters.
            let unescaped = parameter.starts(with: "amp;".utf8) ? parameter.dropFirst(4) : parameter
            let (key, escaped) = Self.split(unescaped, at: "=")
            let text = PercentCoding.decode(key, plusIsSpace: true).trimmed.lowercased()
            let name = Self.usualNames[text] ?? FieldName(text)
            let value = PercentCoding.decode(escaped, plusIsSpace: name.text != "secret").trimmed
            guard !value.isEmpty else { continue }
            // A secret may be in short groups, but words after a whole one would become part of it.
            let groups = escaped.split(separator: UInt8(ascii: " "))
            if name.text == "secret", groups.count > 1, groups[0].count > 8 {
                throw .invalidSecret("Other words follow it.")
            }
            query.append(NamedValue(name, value))
        }
    }

    /// The indexes at which otpauth and similar links start in `text`.
    package static func linkStarts(in text: ArraySlice<UInt8>) -> [Int] {
        let colons = text.indices.filter { index in
            text[index] == UInt8(ascii: ":")
                && (text[index...].starts(with: ":/".utf8) || text[index...].starts(with: ": //".utf8))
        }
        return colons.compactMap { colon in
            let before = String(decoding: text[..<colon].suffix(20), as: UTF8.self).lowercased()
            return linkSchemes.first(where: before.hasSuffix).map { colon - $0.count }
        }
    }

    package func firstValue(_ key: String) -> String? { query.first { $0.name.text == key }?.value }

    package func secret() throws(OTPError) -> String {
        let secrets = Set(query.filter { $0.name.text == "secret" }.map(\.value))
        guard secrets.count <= 1 else { throw .conflictingParameter("secret") }
        // In base32 a plus can only be a space.
        let secret = secrets.first ?? ""
        let isBase32 = query.allSatisfy { $0.name.text != "encoding" || $0.namesBase32 }
        return isBase32 ? String(secret.map { $0 == "+" ? " " : $0 }) : secret
    }

    /// The type, and the parameters that links are known to have, with the PIN as plain text.
    package func fields() throws(OTPError) -> [NamedValue] {
        let kind = try Generator.Kind(name: type)
        var fields = [NamedValue(Self.typeName, kind.rawValue)]
        for field in query where Self.knownNames.contains(field.name.text) {
            if field.name.text != "pin" {
                fields.append(field)
            } else if kind.needsPIN {
                guard let pin = try? Secret(base32: field.value) else { throw .invalidPIN }
                fields.append(NamedValue(field.name, pin.revealText()))
            }
        }
        return fields
    }

    /// Throws if a nonstandard parameter implies other codes. Apps differ on those, so what the site expects is unknown.
    func checkOtherParameters(against generator: Generator) throws(OTPError) {
        let others = query.filter {
            !Self.knownNames.contains($0.name.text) && !["issuer", "secret"].contains($0.name.text)
        }
        guard !others.isEmpty else { return }
        try generator.check(against: others)
        if let field = others.first(where: generator.namesAnotherAlgorithm) {
            throw .unsupportedParameter(field.name.text)
        }
    }

    private static let linkSchemes = ["apple-otpauth", "otpauth-migration", "otpauth", "steam", "motp"]
    private static let knownNames: Set = [
        "algorithm", "digits", "period", "counter", "pin", "encoder", "encoding", "yandexpin",
    ]
    /// A cache, because making a `FieldName` for each parameter is slow in a list of thousands of links.
    private static let usualNames = Dictionary(
        uniqueKeysWithValues: knownNames.union(["secret", "issuer"]).map { ($0, FieldName($0)) })
    private static let typeName = FieldName("type")

    /// A name may have a question mark that was not escaped, so the query starts at the first that has `name=` after it.
    private static func splitAtQuery(_ bytes: ArraySlice<UInt8>) -> (ArraySlice<UInt8>, ArraySlice<UInt8>) {
        let parts = bytes.split(separator: UInt8(ascii: "?"), omittingEmptySubsequences: false)
        guard let first = parts.dropFirst().first(where: { $0.contains(UInt8(ascii: "=")) }) else {
            return split(bytes, at: "?")
        }
        return (bytes[..<(first.startIndex - 1)], bytes[first.startIndex...])
    }

    private static func split(
        _ bytes: ArraySlice<UInt8>, at separator: Unicode.Scalar
    ) -> (ArraySlice<UInt8>, ArraySlice<UInt8>) {
        guard let index = bytes.firstIndex(of: UInt8(ascii: separator)) else { return (bytes, []) }
        return (bytes[..<index], bytes[(index + 1)...])
    }
}
