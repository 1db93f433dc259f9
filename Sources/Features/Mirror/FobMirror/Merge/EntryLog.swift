import FobVault

extension RecordKind {
    fileprivate static let mirrorEntry = RecordKind("mirror entry")
}

/// What the vault remembers of one entry, under its UUID. It syncs, and an entry that only Fob has touched has none.
struct EntryLog {
    fileprivate let id: RecordID
    fileprivate var record: Record

    private static let itemPrefix = "item:"
    private static let pinPrefix = "pinned:"
    private static let basePrefix = "base:"
    private static let takenPrefix = "taken:"

    /// The records that the entry has held, if they have another id than its UUID.
    var items: [RecordID] { record.members(Self.itemPrefix).compactMap { RecordID($0) } }

    /// The records that came from the phone and do not match the query. They stay on the phone all the same.
    var pinnedItems: [RecordID] { record.members(Self.pinPrefix).compactMap { RecordID($0) } }

    mutating func link(_ item: RecordID) { record[flag: Self.itemPrefix + item.description] = true }

    mutating func pin(_ item: RecordID) { record[flag: Self.pinPrefix + item.description] = true }

    /// What the entry said when it arrived. A phone may edit it again before it sees the base that Fob writes.
    func firstBases(of secret: String) -> [MergeBase] {
        record.members(Self.basePrefix).compactMap { MergeBase($0, of: id) }.filter {
            $0.contains(EntryValue(.secret, secret))
        }
    }

    mutating func addFirstBase(_ base: MergeBase) { record[flag: Self.basePrefix + base.text] = true }

    /// Whether the vault has taken this change. An old file must not make it again after the user has undone it.
    func hasTaken(_ change: String) -> Bool { record[flag: Self.flag(for: change)] }

    /// Returns whether the change is new.
    @discardableResult mutating func take(_ change: String) -> Bool {
        defer { record[flag: Self.flag(for: change)] = true }
        return !hasTaken(change)
    }

    private static func flag(for change: String) -> String {
        takenPrefix + RecordID(derivedFrom: Array(change.utf8)).description
    }
}

extension Records {
    subscript(log id: RecordID) -> EntryLog {
        get { EntryLog(id: id, record: self[.mirrorEntry, id]) }
        set { self[.mirrorEntry, id] = newValue.record }
    }

    var entryLogs: [(id: RecordID, log: EntryLog)] {
        unpurged(.mirrorEntry).map { ($0.id, EntryLog(id: $0.id, record: $0.record)) }
    }
}
