import FobLinux
import FobMirrorState
import FobText
import FobTransfer
import FobVault

/// The second half of a merge: it makes the file say what the vault says, once the vault has taken its changes.
struct FileUpdate {
    private(set) var database: KeePassDatabase
    private(set) var vault: VaultItems
    private(set) var leftOut: [MirrorOutcome.LeftOut] = []
    /// What the file has outside its recycle bin.
    private(set) var onPhone: [MirroredItem] = []

    private var reader: EntryReader
    private let untaken: Set<RecordID>
    private let now: UnixTime
    private var removals: Removals
    /// The entry that holds each record. Any other entry for the same record is a duplicate.
    private var homes: [RecordID: RecordID] = [:]
    /// The secrets that another computer has written, and whose records have not arrived here.
    private var unknownSecrets: Set<String> = []
    /// The entries and records about which another computer knows more.
    private var awaitingSync: Set<RecordID> = []
    /// Sentences about what the user did on the phone, and Fob writes over.
    private var undoneChanges: [String] = []
    private var newIcons: [RecordID: [UInt8]] = [:]
    private var removedEntries: Set<RecordID> = []
    private var purgedEntries: Set<RecordID> = []

    /// - Parameter untaken: The entries that must stay as they are.
    init(
        _ database: KeePassDatabase, from vault: VaultItems, reader: EntryReader,
        leaving untaken: Set<RecordID>,
        at now: UnixTime
    ) {
        self.database = database
        self.vault = vault
        self.reader = reader
        self.untaken = untaken
        self.now = now
        removals = database.removals
    }

    var warnings: [String] {
        guard !awaitingSync.isEmpty else { return undoneChanges }
        let count = awaitingSync.count
        let waiting = plural(
            count, one: "1 entry. Fob leaves it as it is",
            other: "\(count) entries. Fob leaves them as they are")
        return undoneChanges + [
            "Another computer has changed \(waiting) until this computer has synced. "
                + "If that computer is gone, import the file and move it away, and Fob writes a new one."
        ]
    }

    mutating func run(skipping unchanged: Set<RecordID>) {
        for id in unchanged { (homes[id], removals[id]) = (id, nil) }
        let entries = database.entries.filter { !unchanged.contains($0.id) }.map {
            (entry: $0, contents: contents(of: $0))
        }
        findHomes(among: entries)
        for (entry, contents) in entries {
            if !untaken.contains(entry.id) {
                update(entry, holding: contents)
            } else if !awaitingSync.contains(entry.id) {
                eraseUnwantedSecrets(inHistoryOf: entry.id)
            }
        }

        let oldIcons = entries.filter { removedEntries.contains($0.entry.id) }.flatMap {
            ([$0.entry] + $0.entry.history).compactMap(\.icon)
        }
        database.delete(purgedEntries, at: now)
        database.remove(removedEntries)
        for (id, time) in database.tombstones where purgedEntries.contains(id) {
            // The entry may once have held another account, which this tombstone does not mean.
            if !vault.records[log: id].items.isEmpty { vault.records[log: id].take(Entry.deletion(at: time)) }
        }
        addMissingEntries()
        database.addIcons(newIcons)
        database.removeUnusedIcons(among: Set(oldIcons))
        database.removals = removals
    }

    private typealias Contents = [(version: EntryVersion, match: VaultItems.Match)]

    private mutating func contents(of entry: Entry) -> Contents {
        MirroredItem.Kind.allCases.compactMap { kind in
            guard let item = try? reader.item(kind, in: entry) else { return nil }
            let values = reader.values(of: item, in: entry, from: database)
            let version = EntryVersion(entry, item: item, values: values, log: vault.records[log: entry.id])
            return (version, vault.match(item, in: entry.id))
        }
    }

    private mutating func findHomes(among entries: [(entry: Entry, contents: Contents)]) {
        func preference(_ entry: Entry) -> (Int, Int, RecordID) {
            (database.isRecycled(entry) ? 1 : 0, entry.hasForeignData ? 0 : 1, entry.id)
        }
        for (entry, contents) in entries {
            for (version, match) in contents {
                switch match {
                case .stored(let id, _):
                    if version.bases.contains(where: { $0.revision > vault.revision(of: id) }) {
                        awaitingSync.insert(entry.id)
                    }
                    let rival = homes[id].flatMap { database[entry: $0] }
                    if rival.map({ preference(entry) < preference($0) }) ?? true { homes[id] = entry.id }
                case .unknown where !version.bases.isEmpty:
                    unknownSecrets.insert(version.values[.secret])
                    awaitingSync.insert(entry.id)
                case .unknown, .purged: break
                }
            }
        }
    }

    // MARK: Entries that are there

    private mutating func update(_ original: Entry, holding contents: Contents) {
        guard !contents.contains(where: knowsMore) else { return }
        var kept: [(version: EntryVersion, id: RecordID, stored: StoredItem)] = []
        var entry = original
        var hasPurgedItem = false
        for (version, match) in contents {
            switch match {
            case .unknown: return
            case .stored(let id, let stored) where homes[id] == entry.id && vault.belongsOnPhone(stored):
                kept.append((version, id, stored))
                continue
            case .stored(let id, _): if homes[id] == entry.id { removals[id] = vault.revision(of: id) }
            case .purged(let id):
                removals[id] = .max
                hasPurgedItem = true
            }
            entry.removeSecret(of: version.item.kind)
        }
        // The user's password, or another item, must not go into the recycle bin with something that is trashed.
        let isLive =
            kept.contains { !$0.stored.values.isTrashed }
            || (!database.isRecycled(original) && kept.count > 0 && original.hasForeignData)
        var bases: [MergeBase] = []
        for (version, id, stored) in kept {
            guard !(isLive && stored.values.isTrashed) else {
                entry.removeSecret(of: stored.item.kind)
                removals[id] = vault.revision(of: id)
                continue
            }
            noteUndoneChanges(in: version, replacedBy: stored)
            bases.append(write(stored, id: id, into: &entry, over: version.values))
        }
        if !contents.isEmpty, bases.isEmpty, !original.hasForeignData {
            removedEntries.insert(entry.id)
            if hasPurgedItem { purgedEntries.insert(entry.id) }
            return
        }
        let needsHistory = entry != original || !original.history.isEmpty
        entry.setBases(bases)
        save(entry, keepingHistory: needsHistory)
        eraseUnwantedSecrets(inHistoryOf: entry.id)
        if !bases.isEmpty { move(entry, isLive: isLive) }
    }

    private mutating func noteUndoneChanges(in version: EntryVersion, replacedBy stored: StoredItem) {
        guard version.values != stored.values else { return }
        let label = stored.item.label
        if version.isRestoredFromHistory {
            undoneChanges.append(
                "The phone had an earlier version of \(label), and Fob has written its own again. To go back, edit the fields."
            )
        }
        if version.values[.icon] != stored.values[.icon],
            let image = version.entry.icon.flatMap({ database[icon: $0] }), !MirroredItem.isUsableIcon(image)
        {
            undoneChanges.append(
                "The phone's icon for \(label) is too large, or not a PNG or JPEG. It is in the entry's history."
            )
        }
    }

    /// Whether the entry should stay as another computer wrote it, though that computer was at the same revision.
    ///
    /// One of the two must give way, or they would overwrite each other until they sync. The one that gives way
    /// has the values that lose when the vaults merge.
    private func knowsMore(_ content: (version: EntryVersion, match: VaultItems.Match)) -> Bool {
        let (version, match) = content
        guard case .stored(let id, let stored) = match, version.values != stored.values,
            version.bases == [
                MergeBase(version.values, of: version.entry.id, revision: vault.revision(of: id))
            ]
        else { return false }
        // The other computer would write a missing entry again.
        guard vault.belongsOnPhone(stored) else { return true }
        func rank(_ values: EntryValues, icon: [UInt8]?) -> [[UInt8]] {
            let size = values.all.reduce(0) { $0 + 1 + $1.text.utf8.count }
            return [.trashed, .title, .name].map { Array(values[$0].utf8) } + [
                icon ?? [], size.bigEndianBytes,
            ]
                + [Array(MergeBase(values, of: id, revision: 0).text.utf8)]
        }
        let theirs = rank(version.values, icon: version.entry.icon.flatMap { database[icon: $0] })
        return rank(stored.values, icon: stored.item.icon).lexicographicallyPrecedes(theirs) {
            $0.lexicographicallyPrecedes($1)
        }
    }

    private mutating func write(
        _ stored: StoredItem, id: RecordID, into entry: inout Entry, over old: EntryValues?
    )
        -> MergeBase
    {
        if old != stored.values || stored.item.kind == .passkey {
            entry.write(stored.values, over: old, of: stored.item.kind)
        }
        if old?[.icon] != stored.values[.icon], let icon = entry.icon {
            newIcons[icon] = newIcons[icon] ?? stored.item.icon
        }
        removals[id] = nil
        return MergeBase(stored.values, of: entry.id, revision: vault.revision(of: id))
    }

    private mutating func save(_ entry: Entry, keepingHistory: Bool) {
        guard entry != database[entry: entry.id] else { return }
        guard !keepingHistory else { return database.save(entry, at: now) }
        var entry = entry
        entry.modified = max(now, entry.modified + 1)
        database.put(entry)
    }

    private mutating func move(_ entry: Entry, isLive: Bool) {
        guard database.isRecycled(entry) == isLive else { return }
        guard !isLive else { return database.move(entry.id, to: database.rootGroup, at: now) }
        database.recycle(entry.id, at: now)
        // If an app drops the base, this move must not come back as the phone's.
        if let recycled = database[entry: entry.id] { vault.records[log: entry.id].take(recycled.recycling) }
    }

    /// A secret that was purged or has left the query must not stay in an earlier version of its entry.
    private mutating func eraseUnwantedSecrets(inHistoryOf id: RecordID) {
        guard var entry = database[entry: id], !entry.history.isEmpty else { return }
        entry.history = entry.history.map { version in
            var version = version
            for kind in MirroredItem.Kind.allCases {
                guard let item = try? reader.item(kind, in: version) else { continue }
                switch vault.match(item, in: id) {
                case .stored(_, let stored) where vault.belongsOnPhone(stored): continue
                case .unknown: continue
                case .stored, .purged: version.removeSecret(of: kind)
                }
            }
            return version
        }
        database.put(entry)
    }

    // MARK: Entries that are missing

    private mutating func addMissingEntries() {
        var earlierEntries: [RecordID: [RecordID]] = [:]
        for (entryID, log) in vault.records.entryLogs {
            for id in log.items { earlierEntries[id, default: []].append(entryID) }
        }
        let tombstones = database.tombstones
        var added: Set<RecordID> = []
        for stored in vault.all where !stored.values.isTrashed && vault.belongsOnPhone(stored) {
            let isMissing = stored.ids.allSatisfy { homes[$0] == nil }
            if isMissing, let reason = stored.item.reasonToLeaveOut {
                leftOut.append(.init(id: stored.id, label: stored.item.name, reason: reason))
                continue
            }
            if isMissing, !unknownSecrets.contains(stored.values[.secret]) {
                guard removals[stored.id] ?? 0 <= vault.revision(of: stored.id) else {
                    awaitingSync.insert(stored.id)
                    continue
                }
                let id = freeUUID(for: stored.id, preferring: earlierEntries[stored.id] ?? [])
                // The entry must be later than its tombstone, or an app that merges would delete it again.
                addEntry(id, for: stored, at: max(now, tombstones[id].map { $0 + 1 } ?? 0))
                added.insert(id)
            }
            onPhone.append(stored.item)
        }
        database.removeTombstones(added)
    }

    /// The UUID that the item had, or its record's id. If the phone has put something else there, the next free one.
    private func freeUUID(for id: RecordID, preferring earlier: [RecordID]) -> RecordID {
        func isFree(_ id: RecordID) -> Bool { database[entry: id] == nil && !purgedEntries.contains(id) }
        let others = sequence(first: id) { RecordID(derivedFrom: $0.bytes + "entry".utf8) }
        return earlier.first(where: isFree) ?? others.first(where: isFree) ?? id
    }

    private mutating func addEntry(_ id: RecordID, for stored: StoredItem, at time: UnixTime) {
        var entry = Entry(id: id, group: database.rootGroup, at: time)
        entry.setSecret(of: stored.item)
        let base = write(stored, id: stored.id, into: &entry, over: nil)
        entry.setBases([base])
        database.put(entry)
        if id != stored.id { vault.records[log: id].link(stored.id) }
    }
}
