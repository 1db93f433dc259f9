import FobTransfer
import FobVault

extension VaultItems {
    /// The entries that have not changed on either side since Fob wrote them. A merge skips them, and they are
    /// most of a large file.
    ///
    /// Each is the only entry of its account, under the account's id, and has no history to look into.
    func unchangedEntries(in database: KeePassDatabase, reader: inout EntryReader) -> Set<RecordID> {
        let heldElsewhere = Set(records.entryLogs.flatMap(\.log.items))
        let unchanged = database.entries.filter { entry in
            guard let stored = self[entry.id], case .account(let details) = stored.item,
                stored.ids == [entry.id], !heldElsewhere.contains(entry.id), stored.matchesQuery,
                !stored.values.isTrashed, stored.item.reasonToLeaveOut == nil, entry.history.isEmpty
            else { return false }
            return entry.fields.filter { FieldName.owner(of: $0.name) != nil }.elementsEqual(
                [(name: FieldName.otp, value: Entry.link(for: details))], by: ==)
                && reader.values(of: stored.item, in: entry, from: database) == stored.values
                && entry.hasOnly(MergeBase(stored.values, of: entry.id, revision: revision(of: entry.id)))
        }
        return Set(unchanged.map(\.id))
    }
}
