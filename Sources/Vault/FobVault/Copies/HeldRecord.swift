import FobLinux
import FobOTP
import FobText

extension RecordKind {
    fileprivate static let held = RecordKind("held", flags: [.local, .backedUp])

    /// Records of these kinds give access, so a purge of one must take effect at once, wherever it comes
    /// from.
    private static let accessGrantingKinds: Set = ["slot", "retired key", "grant", "key password"]

    /// Whether a purge of such a record can be undone, because losing it could lock the user out of something.
    /// This is assumed of a kind that this release does not know.
    var isRestorable: Bool { !flags.contains(.local) && !Self.accessGrantingKinds.contains(name) }

    /// What to call a held record that is neither an account nor a passkey. The stored names are not for users.
    fileprivate var heldDescription: String {
        switch name {
        case "catch": "a collected lucky code"
        case "auth0 recovery code": "an Auth0 recovery code"
        default: "a record of the kind \"\(name)\""
        }
    }
}

/// A record that was purged on another computer, and that this computer can still restore.
package struct HeldRecord: Hashable, Sendable {
    /// The id that the record had before it was purged.
    package let id: RecordID
    package let label: String
    package let account: Account?
    package let passkey: Passkey?
    package let expiresAt: UnixTime

    package static let lifetime: UInt64 = lifetimeInDays * 86_400
    static let lifetimeInDays: UInt64 = 30
}

/// A hold stores the records of one purged id, such as an account and its icon, until the purge can no longer
/// be undone.
///
/// The hold is itself a record, and there is one for each home that shares the vault file. Purging the hold
/// makes the purge *final*: the records are erased, and that id is never held again.
extension Records {
    /// The held records, with the soonest to be erased first. One that was restored and purged again is
    /// listed once.
    package var heldRecords: [HeldRecord] {
        var seen: Set<RecordID> = []
        let latestFirst = holds.sorted { ($0.expiresAt, $0.id) > ($1.expiresAt, $1.id) }
        return latestFirst.compactMap { hold -> HeldRecord? in
            guard !hasReplacement(hold.id, from: hold.contents), let label = hold.contents.heldLabel,
                seen.insert(nextID(of: hold)).inserted
            else { return nil }
            return HeldRecord(
                id: hold.id, label: label, account: hold.contents.accounts.all.first,
                passkey: hold.contents.allPasskeys.first, expiresAt: hold.expiresAt)
        }.reversed()
    }

    /// Restores held records, and takes them out of the trash. A purged id can never be used again, so each
    /// gets a new one.
    package mutating func restorePurged(_ held: [HeldRecord]) {
        for hold in holds(of: held) { restoreUnderNewID(hold.contents, from: hold.id) }
    }

    /// Merges each hold into its replacement, if it has one. Another computer may have restored the record
    /// from an older copy than the one that is held here.
    mutating func mergeHoldsIntoReplacements() {
        for hold in holds {
            if hasReplacement(hold.id, from: hold.contents) {
                mergeIntoReplacement(hold.contents, from: hold.id)
            }
            _ = raiseCounters(from: hold.contents, byAtMost: .max)
        }
    }

    /// Restores the records of a backup that have been purged since it was made.
    package mutating func restorePurged(since copy: Records) {
        var purged: [RecordID: Records] = [:]
        for (kind, id, record) in copy.all where kind.isRestorable && !record.isPurged {
            if self[kind, id].isPurged { purged[id, default: Records()][kind, id] = record }
        }
        for (id, contents) in purged { restoreUnderNewID(contents, from: id) }
    }

    /// Erases held records now, as a purge on this computer does.
    package mutating func erase(_ held: [HeldRecord]) {
        for hold in holds(of: held) { self[.held, hold.holdID].purge() }
    }

    /// Holds the records of a purged id, and returns whether they were not held before.
    mutating func hold(_ contents: Records, id: RecordID, in homeID: RecordID, since time: UnixTime) -> Bool {
        var record = self[.held, Self.holdID(of: id, in: homeID)]
        let isNew = record.fields.isEmpty
        var merged = Hold.contents(of: record)
        merged.merge(contents)
        record[text: "id"] = id.description
        record[number: "since"] = record[number: "since"] ?? time
        record["records"] = Section.encode(merged)
        self[.held, Self.holdID(of: id, in: homeID)] = record
        return isNew
    }

    func isPurgeFinal(_ id: RecordID, in homeID: RecordID) -> Bool {
        self[.held, Self.holdID(of: id, in: homeID)].isPurged
    }

    mutating func finalizePurge(_ id: RecordID, in homeID: RecordID) {
        self[.held, Self.holdID(of: id, in: homeID)].purge()
    }

    /// Forgets that these ids were purged here, so that a later purge of one is held.
    mutating func forgetFinalPurges(_ ids: Set<RecordID>, in homeID: RecordID) {
        let holdIDs = Set(ids.map { Self.holdID(of: $0, in: homeID) })
        self = filterRecords { kind, id, _ in kind != .held || !holdIDs.contains(id) }
    }

    /// Makes final the purges that were made here since `before`, and erases any hold of the same secrets
    /// under another id.
    mutating func finalizePurges(since before: Records, in homeID: RecordID) {
        var secrets: Set<Secret> = []
        for (kind, id, _) in tombstones.all where kind.isRestorable && before.hasUnpurged(kind, id) {
            finalizePurge(id, in: homeID)
            if let secret = before[kind, id].secret { secrets.insert(secret) }
        }
        guard !secrets.isEmpty else { return }
        for hold in holds {
            let holdsPurgedSecret = hold.contents.all.compactMap(\.record.secret).contains(
                where: secrets.contains)
            if holdsPurgedSecret { self[.held, hold.holdID].purge() }
        }
    }

    /// Erases the holds that have expired, and returns the time when the next one expires.
    mutating func eraseExpiredHolds(at now: UnixTime) -> UnixTime? {
        for (id, record) in unpurged(.held) where Hold.expiresAt(record) <= now { self[.held, id].purge() }
        return unpurged(.held).map { Hold.expiresAt($0.record) }.min()
    }

    /// The tombstones of the purges that are final. Only these are applied to the backups.
    var finalTombstones: Records {
        let held = Set(unpurged(.held).compactMap { RecordID($0.record[text: "id"]) })
        return tombstones.backedUp.filterRecords { _, id, _ in !held.contains(id) }
    }

    /// Whether some computer has restored the purged records under a new id.
    func hasReplacement(_ id: RecordID, from contents: Records) -> Bool {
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

    /// The label of these held records, or `nil` if they are only an icon or a list of sites.
    var heldLabel: String? {
        if let account = accounts.all.first { return account.label }
        if let passkey = allPasskeys.first { return "the passkey for \(passkey.label)" }
        return byKind.keys.first { ![.icon, .sites].contains($0) }.map(\.heldDescription)
    }

    private mutating func restoreUnderNewID(_ contents: Records, from id: RecordID) {
        mergeIntoReplacement(contents, from: id)
        let newID = firstUnpurgedID(from: id, of: contents)
        for kind in contents.byKind.keys { self[kind, newID].trashedAt = nil }
    }

    private func firstUnpurgedID(from id: RecordID, of contents: Records) -> RecordID {
        var id = id.next
        while contents.byKind.keys.contains(where: { self[$0, id].isPurged }) { id = id.next }
        return id
    }

    private static func holdID(of id: RecordID, in homeID: RecordID) -> RecordID {
        RecordID(derivedFrom: homeID.bytes + id.bytes)
    }

    /// The id that the held records would be restored under.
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
    let expiresAt: UnixTime

    init?(holdID: RecordID, record: Record) {
        guard let id = RecordID(record[text: "id"]) else { return nil }
        self.holdID = holdID
        self.id = id
        contents = Self.contents(of: record)
        expiresAt = Self.expiresAt(record)
    }

    static func contents(of record: Record) -> Records {
        record["records"].flatMap { try? Section.decode($0, where: nil) } ?? Records()
    }

    static func expiresAt(_ record: Record) -> UnixTime {
        (record[number: "since"] ?? 0).addingSaturating(HeldRecord.lifetime)
    }
}

extension Record {
    /// The secret of an account, or the private key of a passkey.
    fileprivate var secret: Secret? { self[AccountField.otp] ?? self[PasskeyField.key] }
}
