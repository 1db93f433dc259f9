import FobLinux
import FobOTP
import FobText
import FobVault

/// A KeePass database in KDBX 4 that can be edited and written again.
///
/// It keeps the file's XML, attachments and header, so whatever Fob does not know survives a write.
package struct KeePassDatabase: Equatable, Sendable {
    /// A group, without the entries and groups in it.
    package struct Group: Equatable, Sendable {
        package let id: RecordID
        /// Only the root group has no parent.
        package let parent: RecordID?
        var element: XMLElement

        var icon: RecordID? { element["CustomIconUUID"]?.id }
    }

    var header: KDBXHeader
    var derivedKey: Secret
    var innerFields: [KDBXField] = []
    /// The document without its groups and entries.
    var document: XMLElement
    package internal(set) var rootGroup: RecordID
    /// Every group, each after its parent.
    package internal(set) var groups: [Group] = []
    /// Every entry, also those in the recycle bin. No two have the same UUID.
    package private(set) var entries: [Entry] = []
    private var entryIndexes: [RecordID: Int] = [:]

    init(header: KDBXHeader, derivedKey: Secret, document: XMLElement, rootGroup: RecordID) {
        self.header = header
        self.derivedKey = derivedKey
        self.document = document
        self.rootGroup = rootGroup
    }

    var meta: XMLElement {
        get { document["Meta"] ?? XMLElement("Meta") }
        set { document.set(newValue) }
    }

    package subscript(customData key: String) -> String? {
        get { meta[customData: key] }
        set { meta[customData: key] = newValue }
    }

    // MARK: Entries

    package subscript(entry id: RecordID) -> Entry? { entryIndexes[id].map { entries[$0] } }

    /// Adds an entry, or replaces the one with its UUID, exactly as it is. Its group becomes the root if it is unknown.
    ///
    /// A tombstone for the UUID stays, until ``removeTombstones(_:)``. An entry from another copy of the database brings
    /// its attachments along, and ``addGroupsAndIcons(for:from:)`` brings the rest.
    package mutating func put(_ entry: Entry) {
        var entry = entry
        if entry.group != rootGroup, self[group: entry.group] == nil { entry.group = rootGroup }
        if let index = entryIndexes[entry.id] {
            entries[index] = entry
        } else {
            entryIndexes[entry.id] = entries.count
            entries.append(entry)
        }
    }

    /// Saves an edit as KeePass does, and does nothing if the entry is unchanged.
    ///
    /// The version that was there goes into the history. The new one is modified later than it, whatever the
    /// clocks say, so that it wins when an app merges two copies.
    package mutating func save(_ entry: Entry, at now: UnixTime) {
        guard let previous = self[entry: entry.id] else { return put(entry) }
        guard entry != previous else { return }
        var entry = entry
        let limit = (meta["HistoryMaxItems"]?.text).flatMap { Int($0.trimmed) } ?? -1
        let history = entry.history + [previous]
        entry.history = limit < 0 ? history : history.suffix(limit)
        entry.modified = max(now, previous.modified + 1)
        put(entry)
    }

    package mutating func move(_ id: RecordID, to group: RecordID, at now: UnixTime) {
        guard var entry = self[entry: id], entry.group != group else { return }
        entry.group = group
        entry.moved = max(now, entry.moved + 1)
        put(entry)
    }

    /// Removes entries without a trace. An app that merges an older copy brings them back.
    package mutating func remove(_ ids: Set<RecordID>) {
        guard !ids.isEmpty else { return }
        entries.removeAll { ids.contains($0.id) }
        entryIndexes = Dictionary(entries.enumerated().map { ($1.id, $0) }) { first, _ in first }
    }

    // MARK: Groups

    package subscript(group id: RecordID) -> Group? { groups.first { $0.id == id } }

    /// A group and the groups around it, from the inside out.
    package func lineage(of group: RecordID) -> [Group] {
        guard let innermost = self[group: group] else { return [] }
        return Array(sequence(first: innermost) { $0.parent.flatMap { self[group: $0] } })
    }

    static func groupElement(_ id: RecordID, named name: String, at now: UnixTime) -> XMLElement {
        let folderIcon = XMLElement("IconID", "48")
        return XMLElement(
            "Group",
            children: [
                XMLElement("UUID", id: id), XMLElement("Name", storable(name)), folderIcon, .times(at: now),
                XMLElement("IsExpanded", "True"),
            ])
    }
}
