import FobOTP

/// The plain text of one of a vault file's two sections.
enum Section: CaseIterable {
    case accounts
    case extras

    /// Padding hides small changes, such as the length of a name, from whoever stores the file.
    private static let blockSize = 1024

    var name: String { self == .accounts ? "accounts" : "extras" }

    func encode(_ records: Records) -> Secret {
        Self.encode(records.filter { $0.flags.contains(.withAccounts) == (self == .accounts) })
    }

    /// All of them, whichever section they belong in.
    static func encode(_ records: Records) -> Secret {
        let kinds = records.byKind
        return .build { output in
            output.append(length: kinds.values.map(\.count).reduce(0, +))
            for (kind, records) in kinds.sorted(by: { $0.key < $1.key }) {
                for (id, record) in records.sorted(by: { $0.key < $1.key }) {
                    output.append(id.bytes)
                    output.append(
                        sized: kind == .account
                            ? Account.searchKey(of: record) : kind == .passkey ? record[text: "rp id"] : "")
                    Self.encode(record, of: kind, into: &output)
                }
            }
            let padding = (Self.blockSize - output.count % Self.blockSize) % Self.blockSize
            output.append([UInt8](repeating: 0, count: padding))
        }
    }

    /// Decodes the records that `isWanted` picks by id and search key, and all that have no such key.
    static func decode(_ text: Secret, where isWanted: Vault.Filter?) throws(VaultError) -> Records {
        var records = Records()
        var reader = ByteReader(text)
        for _ in 0..<(try reader.length()) {
            let (id, searchKey, body) = try (reader.id(), reader.sized(), reader.sized())
            guard searchKey.isEmpty || isWanted?(id, searchKey) ?? true else { continue }
            let (kind, record) = try decodeBody(body)
            records[kind, id] = record
        }
        return records
    }

    private static func encode(_ record: Record, of kind: RecordKind, into output: inout SecretBuilder) {
        let fields = record.fields.sorted { $0.key < $1.key }
        let fieldsSize = fields.reduce(0) { $0 + (4 + $1.key.utf8.count) + 8 + (4 + $1.value.value.count) }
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
