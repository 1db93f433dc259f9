import FobOTP
import FobText

/// What a record is, and where it is kept. Each feature declares its own kinds.
package struct RecordKind: Hashable, Comparable, Sendable {
    package struct Flags: OptionSet, Hashable, Sendable {
        package let rawValue: UInt8

        package init(rawValue: UInt8) { self.rawValue = rawValue }

        /// Stays on this device: out of backups and sync files.
        package static let local = Flags(rawValue: 1)
        /// Kept in the accounts section, the only one that fetching a code opens.
        package static let withAccounts = Flags(rawValue: 2)
        /// Although it is local, this device's automatic backups have it too.
        static let backedUp = Flags(rawValue: 4)
    }

    package let name: String
    package let flags: Flags

    package init(_ name: String, flags: Flags = []) {
        self.name = name
        self.flags = flags
    }

    package static func < (left: RecordKind, right: RecordKind) -> Bool {
        (left.name, left.flags.rawValue) < (right.name, right.flags.rawValue)
    }
}

/// One value with its version. The greater pair wins a merge, so merging needs no clock.
package struct Field: Hashable, Comparable, Sendable {
    package let version: UInt64
    package let value: Secret

    package init(version: UInt64, value: Secret) {
        self.version = version
        self.value = value
    }

    package static func < (left: Field, right: Field) -> Bool {
        guard left.version == right.version else { return left.version < right.version }
        return left.value.withUnsafeBytes { left in
            right.value.withUnsafeBytes { left.lexicographicallyPrecedes($0) }
        }
    }
}

/// Named fields. An empty value means unset, since a field once written is never removed.
package struct Record: Hashable, Sendable {
    package private(set) var fields: [String: Field]

    private static let purged = "purged"
    private static let trashed = "trashed"

    package init(fields: [String: Field] = [:]) {
        self.fields = fields[Self.purged].map { [Self.purged: $0] } ?? fields
    }

    package subscript(name: String) -> Secret? {
        get { fields[name].flatMap { $0.value.isEmpty ? nil : $0.value } }
        set {
            guard self[name] != (newValue?.isEmpty == true ? nil : newValue) else { return }
            let version = (fields[name]?.version ?? 0).addingSaturating(1)
            merge(Field(version: version, value: newValue ?? Secret([])), named: name)
        }
    }

    package subscript(text name: String) -> String {
        get { self[name]?.revealText() ?? "" }
        set { self[name] = Secret(newValue.utf8) }
    }

    package subscript(number name: String) -> UInt64? {
        get { self[name].flatMap { try? ByteReader.read($0) { try $0.number() } } }
        set { self[name] = newValue.map { number in .build { $0.append(bigEndian: number) } } }
    }

    package subscript(flag name: String) -> Bool {
        get { self[name] != nil }
        set { if newValue != self[flag: name] { self[name] = newValue ? Secret([1]) : nil } }
    }

    /// A counter's version is its value, so it can only rise.
    package subscript(counter name: String) -> UInt64 {
        get { fields[name]?.version ?? 0 }
        set { merge(Field(version: newValue, value: Secret([])), named: name) }
    }

    /// The rest of the name of each set field that starts with `prefix`, in order.
    package func members(_ prefix: String) -> [String] {
        fields.compactMap { name, field in
            guard name.utf8.starts(with: prefix.utf8), !field.value.isEmpty else { return nil }
            return String(decoding: name.utf8.dropFirst(prefix.utf8.count), as: UTF8.self)
        }.sorted()
    }

    /// When it was moved to the trash, or `nil` if it is not there.
    package var trashedAt: UInt64? {
        get { self[number: Self.trashed] }
        set { self[number: Self.trashed] = newValue }
    }

    /// Rises each time that it goes into the trash or comes out.
    package var trashVersion: UInt64 { fields[Self.trashed]?.version ?? 0 }

    package var isPurged: Bool { fields[Self.purged] != nil }

    /// What ``purge(leaving:)`` left.
    package var tombstone: Secret? { fields[Self.purged]?.value }

    /// Erases every field, here and in every copy that this record is merged with.
    package mutating func purge(leaving tombstone: Secret = Secret([])) {
        merge(Field(version: 1, value: tombstone), named: Self.purged)
    }

    package mutating func merge(_ other: Record) {
        for (name, field) in other.fields { merge(field, named: name) }
    }

    /// The same record as if it had never been in the trash.
    var withoutTrashHistory: Record { Record(fields: fields.filter { $0.key != Self.trashed }) }

    /// Takes the set fields that this record has never had. It changes and trashes nothing.
    mutating func addMissingFields(from other: Record) {
        guard !other.isPurged else { return }
        for (name, field) in other.withoutTrashHistory.fields
        where fields[name] == nil && !field.value.isEmpty {
            merge(field, named: name)
        }
    }

    /// Writes the values of an earlier copy as new edits. It trashes nothing and lowers no counter.
    mutating func restore(_ earlier: Record) {
        guard !earlier.isPurged else { return }
        let wasTrashed = trashedAt != nil
        merge(earlier)
        for name in earlier.fields.keys where name != Self.trashed { self[name] = earlier[name] }
        if !wasTrashed || earlier.trashedAt == nil { trashedAt = nil }
    }

    private mutating func merge(_ field: Field, named name: String) {
        if name == Self.purged {
            fields = [name: max(field, fields[name] ?? field)]
        } else if !isPurged {
            fields[name] = max(field, fields[name] ?? field)
        }
    }
}
