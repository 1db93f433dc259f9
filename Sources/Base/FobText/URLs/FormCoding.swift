/// The `name=value&name=value` syntax of a URL's query and of a posted form (`application/x-www-form-urlencoded`).
package enum FormCoding {
    /// Encodes the fields, sorted by name.
    package static func encode(_ fields: [String: String]) -> String {
        encode(inOrder: fields.sorted { $0.key < $1.key }.map { ($0.key, $0.value) })
    }

    /// Encodes the fields in the given order, and leaves out those that have no value.
    package static func encode(inOrder fields: [(name: String, value: String?)]) -> String {
        // `URLComponents.queryItems` would leave "+" unescaped, which a server reads as a space.
        let pairs = fields.compactMap { name, value in
            value.map { "\(PercentCoding.encode(name))=\(PercentCoding.encode($0))" }
        }
        return pairs.joined(separator: "&")
    }

    /// Decodes a posted form. Of two fields with one name, the last wins.
    package static func decode(_ bytes: [UInt8]) -> [String: String] {
        Dictionary(fields(in: bytes, plusIsSpace: true)) { _, last in last }
    }

    /// Every field, in order. `URLComponents` cannot do this part: it refuses a stray `%` and a Latin-1 escape.
    package static func fields(in bytes: [UInt8], plusIsSpace: Bool) -> [(name: String, value: String)] {
        bytes.split(separator: UInt8(ascii: "&")).map { field in
            let name = field.prefix { $0 != UInt8(ascii: "=") }
            let value = field.dropFirst(name.count + 1)
            return (
                PercentCoding.decode(name, plusIsSpace: plusIsSpace),
                PercentCoding.decode(value, plusIsSpace: plusIsSpace)
            )
        }
    }
}
