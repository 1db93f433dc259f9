import FobOTP

/// One of the two encrypted sections of a vault file, and the encoding of its plaintext.
enum Section: CaseIterable {
    case accounts
    case extras

    var name: String { self == .accounts ? "accounts" : "extras" }

    /// The plaintext of those of `records` that belong in this section, which a kind's flags say.
    func plaintext(of records: Records) -> Plaintext {
        Plaintext(records.filter { $0.flags.contains(.withAccounts) == (self == .accounts) })
    }

    /// Encodes all of `records`, whichever section they belong in.
    static func encode(_ records: Records) -> Secret { Plaintext(records).build().secret }

    /// Decodes the records that `isWanted` accepts, and every record that has no search key.
    static func decode(_ text: Secret, where isWanted: Vault.Filter?) throws(VaultError) -> Records {
        var records = Records()
        var reader = ByteReader(text)
        for _ in 0..<(try reader.length()) {
            let id = try reader.id()
            let searchKey = try reader.sized()
            let body = try reader.sized()
            if let isWanted, !searchKey.isEmpty, !isWanted(id, searchKey) { continue }
            let (kind, record) = try decodeBody(body)
            records[kind, id] = record
        }
        return records
    }

    private static func decodeBody(_ body: Secret) throws(VaultError) -> (RecordKind, Record) {
        var reader = ByteReader(body)
        let kind = try RecordKind(reader.text(), flags: .init(rawValue: reader.number()))
        var fields: [String: Field] = [:]
        for _ in 0..<(try reader.length()) {
            let name = try reader.text()
            fields[name] = try Field(version: reader.number(), value: reader.sized())
        }
        return (kind, Record(fields: fields))
    }
}
