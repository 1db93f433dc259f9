/// The type of a record, with flags that say where such records are stored. Each feature declares its own
/// kinds.
package struct RecordKind: Hashable, Comparable, Sendable {
    package struct Flags: OptionSet, Hashable, Sendable {
        package let rawValue: UInt8

        package init(rawValue: UInt8) { self.rawValue = rawValue }

        /// The record stays on this device. It is left out of backups and sync files.
        package static let local = Flags(rawValue: 1)
        /// The record is stored in the accounts section, which is the only one decrypted to fetch a code.
        package static let withAccounts = Flags(rawValue: 2)
        /// The record goes into this device's automatic backups, although it is local.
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
