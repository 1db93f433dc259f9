import FobOTP

/// One of the two encrypted sections of a vault file, and the encoding of its plaintext.
enum Section: CaseIterable {
    case accounts
    case extras

    /// Padding to this size hides small changes, such as the length of a name, from whoever stores the file.
    private static let blockSize = 1024

    var name: String { self == .accounts ? "accounts" : "extras" }

    func encode(_ records: Records) -> Secret {
        // A kind's flags say which section its records belong in.
        Self.encode(records.filter { $0.flags.contains(.withAccounts) == (self == .accounts) })
    }

    /// Encodes all of `records`, whichever section they belong in.
    static func encode(_ records: Records) -> Secret {
        let kinds = records.byKind
        return .build { output in
            output.append(length: kinds.values.map(\.count).reduce(0, +))
            for (kind, records) in kinds.sorted(by: { $0.key < $1.key }) {
                for (id, record) in records.sorted(by: { $0.key < $1.key }) {
                    output.append(id.bytes)
                    output.append(
                        sized: searchKey(of: record, kind: kind))
                    Self.encode(record, of: kind, into: &output)
                }
            }
            let padding = (Self.blockSize - output.count % Self.blockSize) % Self.blockSize
            output.append([UInt8](repeating: 0, count: padding))
        }
    }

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

    /// The text by which a reader can skip a record without decoding its body.
    private static func searchKey(of record: Record, kind: RecordKind) -> String {
        switch kind {
        case .account: Account.searchKey(of: record)
        case .passkey: record[text: PasskeyField.rpID]
        default: ""
        }
    }

    private static func encode(_ record: Record, of kind: RecordKind, into output: inout SecretBuilder) {
        let fields = record.fields.sorted { $0.key < $1.key }
        // Each field takes a sized name, a version and a sized value.
        let fieldsSize = fields.reduce(0) { $0 + (4 + $1.key.utf8.count) + 8 + (4 + $1.value.value.count) }
        // The body takes a sized kind, the flags, the number of fields and the fields.
        output.append(length: (4 + kind.name.utf8.count) + 1 + 4 + fieldsSize)
        output.append(sized: kind.name)
        output.append(kind.flags.rawValue)
        output.append(length: fields.count)
        for (name, field) in fields {
            output.append(sized: name)
            output.append(bigEndian: field.version)
            output.append(sized: field.value)
        }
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
