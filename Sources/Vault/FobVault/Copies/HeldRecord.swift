import FobLinux
import FobOTP
import FobText

extension RecordKind {
    fileprivate static let held = RecordKind("held", flags: [.local, .backedUp])

    /// These give access, so a purge of one must hold at once, wherever it comes from.
    private static let permissions: Set = ["slot", "retired key", "grant", "key password"]

    /// Whether its loss could lock the user out of something. A kind that this release does not know could.
    var holdsSecrets: Bool { !flags.contains(.local) && !Self.permissions.contains(name) }
}

/// Something that was purged on another computer, and that this one can still bring back.
package struct HeldRecord: Hashable, Sendable {
    /// The id that it had.
    package let id: RecordID
    package let label: String
    package let account: Account?
    package let passkey: Passkey?
    package let erasedAt: UnixTime

    package static let lifetime: UInt64 = lifetimeInDays * 86_400
    static let lifetimeInDays: UInt64 = 30
}

/// A hold keeps the records of one purged id, such as an account and its icon. It is a record itself, one for each
/// home that shares the vault file. A purged hold is *settled*: that id is forgotten, and is never held again.
extension Records {
    /// Soonest to be erased first. What was brought back and purged again is listed once.
    package var heldRecords: [HeldRecord] {
        var seen: Set<RecordID> = []
        let latestFirst = holds.sorted { ($0.erasedAt, $0.id) > ($1.erasedAt, $1.id) }
        return latestFirst.compactMap { hold -> HeldRecord? in
            guard !hasBroughtBack(hold.id, from: hold.contents), let label = hold.contents.heldLabel,
                seen.insert(nextID(of: hold)).inserted
            else { return nil }
            return HeldRecord(
                id: hold.id, label: label, account: hold.contents.accounts.all.first,
                passkey: hold.contents.allPasskeys.first, erasedAt: hold.erasedAt)
        }.reversed()
    }

    /// Brings back what was held, out of the trash too. A purge is final for an id, so each gets a new one.
    package mutating func bringBack(_ held: [HeldRecord]) {
        for hold in holds(of: held) { revive(hold.contents, from: hold.id) }
    }

    /// Another computer may have brought a record back from an older copy than the one that is held here.
    mutating func mergeHoldsIntoReplacements() {
        for hold in holds {
            if hasBroughtBack(hold.id, from: hold.contents) {
                mergeIntoReplacement(hold.contents, from: hold.id)
            }
            _ = raiseCounters(from: hold.contents, byAtMost: .max)
        }
    }

    /// Brings back what a backup or saved copy has, and has been purged since.
    package mutating func bringBack(purgedSince copy: Records) {
        var purged: [RecordID: Records] = [:]
        for (kind, id, record) in copy.all where kind.holdsSecrets && !record.isPurged {
            if self[kind, id].isPurged { purged[id, default: Records()][kind, id] = record }
        }
        for (id, contents) in purged { revive(contents, from: id) }
    }

    /// Forgets them now, as a purge typed here does.
    package mutating func erase(_ held: [HeldRecord]) {
        for hold in holds(of: held) { self[.held, hold.holdID].purge() }
    }

    /// Returns whether it was not held before.
    mutating func hold(_ contents: Records, id: RecordID, in home: RecordID, since time: UnixTime) -> Bool {
        var record = self[.held, Self.holdID(of: id, in: home)]
        let isNew = record.fields.isEmpty
        var merged = Hold.contents(of: record)
        merged.merge(contents)
        record[text: "id"] = id.description
        record[number: "since"] = record[number: "since"] ?? time
        record["records"] = Section.encode(merged)
        self[.held, Self.holdID(of: id, in: home)] = record
        return isNew
    }

    func isPurgeFinal(_ id: RecordID, in home: RecordID) -> Bool {
        self[.held, Self.holdID(of: id, in: home)].isPurged
    }

    mutating func finalizePurge(_ id: RecordID, in home: RecordID) {
        self[.held, Self.holdID(of: id, in: home)].purge()
    }

    /// Forgets that these ids were purged here, so that a later purge of one is held.
    mutating func reopenPurges(_ ids: Set<RecordID>, in home: RecordID) {
        let holdIDs = Set(ids.map { Self.holdID(of: $0, in: home) })
        self = filterRecords { kind, id, _ in kind != .held || !holdIDs.contains(id) }
    }

    /// Settles what has been purged here since `before`, and forgets the same secrets under any other id.
    mutating func finalizePurges(since before: Records, in home: RecordID) {
        var secrets: Set<Secret> = []
        for (kind, id, _) in tombstones.all where kind.holdsSecrets && before.hasUnpurged(kind, id) {
            finalizePurge(id, in: home)
            if let secret = before[kind, id].secret { secrets.insert(secret) }
        }
        for hold in secrets.isEmpty ? [] : holds {
            let isSame = hold.contents.all.contains { $0.record.secret.map(secrets.contains) == true }
            if isSame { self[.held, hold.holdID].purge() }
        }
    }

    /// Erases the holds whose time is up, and returns when the next one's is.
    mutating func eraseExpiredHolds(at now: UnixTime) -> UnixTime? {
        for (id, record) in unpurged(.held) where Hold.erasedAt(record) <= now { self[.held, id].purge() }
        return unpurged(.held).map { Hold.erasedAt($0.record) }.min()
    }

    /// The tombstones that are to reach the backups: those of everything that is not held.
    var finalTombstones: Records {
        let held = Set(unpurged(.held).compactMap { RecordID($0.record[text: "id"]) })
        return tombstones.backedUp.filterRecords { _, id, _ in !held.contains(id) }
    }

    /// Whether some computer has brought it back under a new id.
    func hasBroughtBack(_ id: RecordID, from contents: Records) -> Bool {
        let newID = firstUnpurgedID(from: id, of: contents)
        return contents.byKind.keys.contains { hasUnpurged($0, newID) }
    }

    /// Merges purged records into the ones that have taken their place.
    mutating func mergeIntoReplacement(_ contents: Records, from id: RecordID) {
        let newID = firstUnpurgedID(from: id, of: contents)
        for (kind, _, record) in contents.all {
            self[kind, newID].merge(hasUnpurged(kind, newID) ? record.withoutTrashHistory : record)
        }
    }

    /// What to call held records. `nil` if they are only an icon or the like.
    var heldLabel: String? {
        accounts.all.first?.label ?? allPasskeys.first.map { "the passkey for \($0.label)" }
            ?? byKind.keys.first { ![.icon, .sites].contains($0) }.map { "one \($0.name)" }
    }

    private mutating func revive(_ contents: Records, from id: RecordID) {
        mergeIntoReplacement(contents, from: id)
        let newID = firstUnpurgedID(from: id, of: contents)
        for kind in contents.byKind.keys { self[kind, newID].trashedAt = nil }
    }

    private func firstUnpurgedID(from id: RecordID, of contents: Records) -> RecordID {
        var id = id.next
        while contents.byKind.keys.contains(where: { self[$0, id].isPurged }) { id = id.next }
        return id
    }

    private static func holdID(of id: RecordID, in home: RecordID) -> RecordID {
        RecordID(derivedFrom: home.bytes + id.bytes)
    }

    /// The id that it would come back under.
    private func nextID(of hold: Hold) -> RecordID { firstUnpurgedID(from: hold.id, of: hold.contents) }

    /// The holds of these records, under any of the ids that they have had.
    private func holds(of held: [HeldRecord]) -> [Hold] {
        let ids = Set(held.map(\.id))
        let all = holds
        let nextIDs = Set(all.filter { ids.contains($0.id) }.map(nextID))
        return all.filter { nextIDs.contains(nextID(of: $0)) }
    }

    private var holds: [Hold] { unpurged(.held).compactMap(Hold.init) }
}

private struct Hold {
    let holdID: RecordID
    let id: RecordID
    let contents: Records
    let erasedAt: UnixTime

    init?(holdID: RecordID, record: Record) {
        guard let id = RecordID(record[text: "id"]) else { return nil }
        self.holdID = holdID
        self.id = id
        contents = Self.contents(of: record)
        erasedAt = Self.erasedAt(record)
    }

    static func contents(of record: Record) -> Records {
        record["records"].flatMap { try? Section.decode($0, where: nil) } ?? Records()
    }

    static func erasedAt(_ record: Record) -> UnixTime {
        (record[number: "since"] ?? 0).addingSaturating(HeldRecord.lifetime)
    }
}

extension Record {
    /// That of an account or a passkey.
    fileprivate var secret: Secret? { self[AccountField.otp] ?? self["key"] }
}
