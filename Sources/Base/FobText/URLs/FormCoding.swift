/// `application/x-www-form-urlencoded`.
package enum FormCoding {
    package static func encode(_ fields: [String: String]) -> String {
        fields.sorted { $0.key < $1.key }.map { "\(PercentCoding.encode($0))=\(PercentCoding.encode($1))" }
            .joined(separator: "&")
    }

    package static func decode(_ bytes: [UInt8]) -> [String: String] {
        let pairs = bytes.split(separator: UInt8(ascii: "&")).map { field in
            let name = field.prefix { $0 != UInt8(ascii: "=") }
            return (
                PercentCoding.decode(name, plusIsSpace: true),
                PercentCoding.decode(field.dropFirst(name.count + 1), plusIsSpace: true)
            )
        }
        return Dictionary(pairs) { $1 }
    }
}
