import FobLinux
import FobOTP
import FobText
import FobTransfer
import FobUnicode
import FobVault

/// The first half of a merge: it takes a file's additions, edits and deletions into the vault.
struct VaultUpdate {
    var vault: VaultItems
    var reader = EntryReader()
    private(set) var arrivals: [String] = []
    private(set) var warnings: [String] = []
    /// The entries that needed no merging, in the file that was read last.
    private(set) var unchanged: Set<RecordID> = []
    let now: UnixTime
    /// An account from the phone gets the query's tags, so that it belongs there like any other.
    private let queryTags: [String]
    /// The records that the entries outside the recycle bin hold, in the file that is being read.
    private var liveItems: Set<RecordID> = []

    init(_ vault: VaultItems, queryText: String, at now: UnixTime) {
        self.vault = vault
        self.now = now
        queryTags = queryText.searchWords.filter { $0.hasPrefix("#") }.map { String($0.dropFirst()) }
        for stored in vault.all { reader.expectIcon(stored.values[.icon]) }
    }

    /// Returns the entries that have something which the vault could not take. They must stay as they are.
    mutating func take(from database: KeePassDatabase) -> Set<RecordID> {
        unchanged = vault.unchangedEntries(in: database, reader: &reader)
        let entries = database.entries.filter { !unchanged.contains($0.id) }
        liveItems = unchanged
        for entry in entries where !database.isRecycled(entry) {
            for kind in MirroredItem.Kind.allCases {
                guard let item = try? reader.item(kind, in: entry) else { continue }
                if case .stored(let id, _) = vault.match(item, in: entry.id) { liveItems.insert(id) }
            }
        }
        var untaken: Set<RecordID> = []
        for entry in entries {
            for kind in MirroredItem.Kind.allCases {
                do {
                    if try !take(kind, in: entry, from: database) { untaken.insert(entry.id) }
                } catch {
                    untaken.insert(entry.id)
                    guard !database.isRecycled(entry) else { continue }
                    warn("Fob cannot take \(entry.label) from the phone. \(Failure(error).message)")
                }
            }
        }
        takeTombstones(from: database)
        return untaken
    }

    private mutating func tell(_ arrival: String) {
        if !arrivals.suffix(4).contains(arrival) { arrivals.append(arrival) }
    }

    private mutating func warn(_ warning: String) {
        if !warnings.contains(warning) { warnings.append(warning) }
    }

    /// Returns whether the vault now has all that the entry says about this kind of item.
    private mutating func take(_ kind: MirroredItem.Kind, in entry: Entry, from database: KeePassDatabase)
        throws
        -> Bool
    {
        var versions = entry.history.compactMap { try? version(kind, in: $0, from: database) }
        let current = try version(kind, in: entry, from: database)
        let historyCount = versions.count
        if let current { versions.append(current) }
        for index in 0..<historyCount {
            guard let lost = versions.lostVersion(at: index, log: vault.records[log: entry.id]) else {
                continue
            }
            // Without a base, an earlier value cannot be told from an edit. A new secret needs none.
            if lost.bases.isEmpty, case .stored = vault.match(lost.item, in: entry.id) { continue }
            _ = try? take(lost, after: versions[..<index], from: database)
        }
        guard let current else { return true }
        guard let id = try take(current, after: versions[..<historyCount], from: database) else {
            if case .purged = vault.match(current.item, in: entry.id) { return true }
            return false
        }
        takeLocation(of: current, id: id)
        return true
    }

    private mutating func version(_ kind: MirroredItem.Kind, in entry: Entry, from database: KeePassDatabase)
        throws -> EntryVersion?
    {
        guard let item = try reader.item(kind, in: entry) else { return nil }
        return EntryVersion(
            entry, item: item, values: reader.values(of: item, in: entry, from: database),
            log: vault.records[log: entry.id])
    }

    /// Takes an addition or edits, and returns the record's id. It returns `nil` if nothing could be taken.
    private mutating func take(
        _ version: EntryVersion, after earlier: ArraySlice<EntryVersion>, from database: KeePassDatabase
    ) throws -> RecordID? {
        switch vault.match(version.item, in: version.entry.id) {
        case .purged: return nil
        case .unknown:
            // If Fob wrote the secret, another computer has its record, and sync will bring it.
            guard version.bases.isEmpty, !version.values.isTrashed else { return nil }
            let id = try add(version, from: database)
            // The earlier versions count too, in case a file that is older still turns up.
            for first in earlier + [version] where first.values[.secret] == version.values[.secret] {
                let base = MergeBase(first.values, of: version.entry.id, revision: 0)
                vault.records[log: version.entry.id].addFirstBase(base)
            }
            return id
        case .stored(let id, let stored):
            let isBehind = version.bases.contains { $0.revision > vault.revision(of: id) }
            guard !isBehind else { return nil }
            if id != version.entry.id, version.bases.isEmpty { adopt(version, as: id) }
            try takeEdits(in: version, after: earlier, to: stored, id: id, from: database)
            return id
        }
    }

    // MARK: Additions

    private mutating func add(_ version: EntryVersion, from database: KeePassDatabase) throws -> RecordID? {
        let id: RecordID?
        switch version.item {
        case .account(var details):
            // The names in the link count only where the entry has none.
            for value in version.values.all where !value.text.isEmpty {
                Edit(value: value).apply(to: &details) { version.entry.icon.flatMap { database[icon: $0] } }
            }
            details.tags += queryTags.filter { tag in
                !details.tags.contains { $0.searchFolded == tag.searchFolded }
            }
            let newID = VaultItems.accountID(for: version.item, in: version.entry.id)
            try vault.records.add(details, as: newID, at: now)
            id = newID
        case .passkey(let passkey):
            // An import that passes the limit throws only after it has added the passkey.
            var records = vault.records
            id = try records.importPasskeys([passkey], at: now).first?.id
            vault.records = records
        }
        guard let id else { return nil }
        vault.refresh([id], of: version.item.kind)
        adopt(version, as: id)
        liveItems.insert(id)
        tell("Added \((vault[id]?.item ?? version.item).label).")
        return id
    }

    /// Remembers that an entry which the phone made holds this record.
    private mutating func adopt(_ version: EntryVersion, as id: RecordID) {
        guard !vault.records[log: version.entry.id].items.contains(id) else { return }
        vault.records[log: version.entry.id].link(id)
        if vault[id]?.matchesQuery == false { vault.records[log: version.entry.id].pin(id) }
    }

    // MARK: Edits

    private mutating func takeEdits(
        in version: EntryVersion, after earlier: ArraySlice<EntryVersion>, to stored: StoredItem,
        id: RecordID,
        from database: KeePassDatabase
    ) throws {
        let bases = version.bases
        var log = vault.records[log: version.entry.id]
        let firstBases = log.firstBases(of: version.values[.secret])
        var edits = version.edits(after: earlier, firstBases: firstBases, vault: stored.values)
        edits.removeAll { $0.names(from: bases).contains(where: log.hasTaken) }
        if !firstBases.isEmpty {
            // KeePassDX can give the phone's first version a base with the query's tags, which it never had.
            edits.removeAll { $0.isRemoval && $0.value.field == .tag && queryTags.contains($0.value.text) }
        }
        let ids = records(of: stored, heldAs: id)

        switch (stored.item, version.item) {
        case (.account(let old), .account(let read)):
            var new = old
            if let counter = read.generator.counter, counter > old.generator.counter ?? 0 {
                new.generator = read.generator
            }
            for edit in edits { edit.apply(to: &new) { version.entry.icon.flatMap { database[icon: $0] } } }
            guard new != old || !edits.isEmpty else { return }
            try vault.records.change(ids, from: old, to: new)
        case (.passkey(let passkey), _):
            guard !edits.isEmpty else { return }
            for edit in edits { apply(edit, to: passkey) }
        case (.account, .passkey): return
        }
        for name in edits.flatMap({ $0.names(from: bases) }) { log.take(name) }
        vault.records[log: version.entry.id] = log
        vault.refresh(ids, of: stored.item.kind)

        guard let changed = vault[id], changed.values != stored.values else { return }
        let hasConflict =
            stored.item.kind == .account && edits.contains { $0.isConflict && $0.value.field != .icon }
        tell(
            hasConflict
                ? "Changed \(changed.item.label). It was changed here too, so the phone's text is in its note."
                : "Changed \(changed.item.label).")
    }

    private mutating func apply(_ edit: Edit, to passkey: Passkey) {
        let text = edit.value.text
        switch (edit.value.field, edit.isConflict) {
        case (.name, false): vault.records.rename(passkey, userName: text, displayName: passkey.displayName)
        case (.backupFlags, false): vault.records.setBackupFlags(of: passkey, to: text.hasPrefix("1"))
        case (.name, true):
            // A passkey has no note. The phone's name stays in the entry's history.
            tell("Kept the name of the passkey for \(passkey.label), which the phone calls \(text).")
        default: break
        }
    }

    /// The records that a change to an entry applies to. A duplicate record with an entry of its own is left out.
    private func records(of stored: StoredItem, heldAs id: RecordID) -> [RecordID] {
        stored.ids.filter { $0 == id || !liveItems.contains($0) }
    }

    // MARK: Deletions

    /// Takes a move into the recycle bin, or out of it.
    private mutating func takeLocation(of version: EntryVersion, id: RecordID) {
        let value = EntryValue.trashed(version.values.isTrashed)
        guard !version.bases.contains(where: { $0.contains(value) }) else { return }
        if version.values.isTrashed {
            if vault.records[log: version.entry.id].take(version.entry.recycling) { setTrashed(true, id) }
        } else if !version.bases.isEmpty {
            let isNew = Edit(value: value).names(from: version.bases).allSatisfy {
                vault.records[log: version.entry.id].take($0)
            }
            if isNew { setTrashed(false, id) }
        }
    }

    private mutating func takeTombstones(from database: KeePassDatabase) {
        for (entryID, time) in database.tombstones.sorted(by: <) {
            let ids = ([entryID] + vault.records[log: entryID].items).filter { vault[$0] != nil }
            guard !ids.isEmpty, vault.records[log: entryID].take(Entry.deletion(at: time)),
                database[entry: entryID] == nil
            else { continue }
            for id in ids where vault[id].map(vault.belongsOnPhone) == true { setTrashed(true, id) }
        }
    }

    private mutating func setTrashed(_ isTrashed: Bool, _ id: RecordID) {
        guard let stored = vault[id], stored.values.isTrashed != isTrashed else { return }
        // The user has deleted only one of two entries for the same thing.
        if isTrashed, liveItems.contains(id) { return }
        let ids = records(of: stored, heldAs: id)
        for id in ids {
            vault.records[stored.item.kind == .account ? .account : .passkey, id].trashedAt =
                isTrashed ? now : nil
        }
        vault.refresh(ids, of: stored.item.kind)
        tell(isTrashed ? "Moved \(stored.item.label) to the trash." : "Restored \(stored.item.label).")
    }
}

extension Entry {
    /// The names under which the vault remembers a deletion. Their times only tell one deletion from the next.
    var recycling: String { "recycled \(moved)" }

    static func deletion(at time: UnixTime) -> String { "deleted \(time)" }
}
