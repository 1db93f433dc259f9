import FobSession
import FobSupport
import FobVault

/// What became of every entry of an import.
package struct ImportReport: Sendable {
    package enum Status: String, CaseIterable, Sendable {
        case added
        case alreadyThere = "already_there"
        case skipped
    }

    package struct Row: Sendable {
        package let source: Import.Source
        package let item: Import.Item
        package let status: Status
        package var id: RecordID?
        package var cause: String?
        package var reason: String?

        /// Whether there is nothing to say of it but that it was there.
        package var isUneventful: Bool { status == .alreadyThere && reason == nil }
    }

    package let rows: [Row]
    /// What was read, with the parts of a transfer that came earlier counted.
    package private(set) var findings: Findings

    /// Adds what is new to `records`. For a dry run, give it records that are then not saved.
    package init(applying contents: Findings, to records: inout Records, at time: UnixTime) throws {
        findings = contents
        findings.transfers.share(with: &records)
        let before = records.accounts.all.byID
        // The parts of a Google transfer come in any order, but the accounts keep the phone's.
        let sources = contents.sources.sorted { $0.part < $1.part }
        let arrivals = try records.importSources(sources.map(\.entries), at: time)
        var passkeys = try records.importPasskeys(sources.flatMap(\.passkeys), at: time)[...]
        rows = zip(sources, arrivals).flatMap { source, arrivals in
            var accounts = arrivals[...]
            return source.items.compactMap { item in
                if case .failure(let skip) = item.entry {
                    return Row(
                        source: source, item: item, status: .skipped, cause: skip.cause, reason: skip.reason)
                }
                return (item.isPasskey ? passkeys.popFirst() : accounts.popFirst()).map {
                    Self.row(for: $0, of: item, in: source, known: $0.id.flatMap { before[$0] })
                }
            }
        }
    }

    package func count(_ status: Status) -> Int { rows.count { $0.status == status } }

    /// `2 accounts and 1 passkey`.
    package var addedSummary: String {
        let passkeys = rows.count { $0.status == .added && $0.item.isPasskey }
        return countedFactors(accounts: count(.added) - passkeys, passkeys: passkeys)
    }

    private static func row(
        for arrival: Arrival, of item: Import.Item, in source: Import.Source, known: Account?
    ) -> Row {
        var row = Row(source: source, item: item, status: .alreadyThere, id: arrival.id)
        switch arrival {
        case .added(let id): return Row(source: source, item: item, status: .added, id: id)
        case .alreadyThere:
            guard let known, case .success(.account(let entry)) = item.entry,
                let text = differences(of: entry, from: known)
            else { break }
            (row.cause, row.reason) = ("differs", text)
        case .repeated: (row.cause, row.reason) = ("repeated", "The file has it twice.")
        case .inTrash(let id):
            (row.cause, row.reason) = (
                "in-trash", "It stays in your trash; 'fob restore \(id.short)' brings it back."
            )
        case .purged:
            return Row(
                source: source, item: item, status: .skipped, cause: "purged",
                reason: "You purged it; 'fob add' can add it again.")
        }
        return row
    }

    /// An import changes nothing of an account that is there but its counter, and the user may be about to wipe the phone.
    private static func differences(of entry: Entry, from known: Account) -> String? {
        let lost = [
            entry.note.isEmpty || entry.note == known.note ? nil : "note",
            Set(entry.tags).isSubset(of: known.tags) ? nil : "tags",
        ].compactMap(\.self)
        return [
            entry.label == known.label ? nil : "Here it is \(known.label).",
            lost.isEmpty ? nil : "It keeps its own \(lost.listed("and")), not the file's.",
            entry.generator.counter.flatMap {
                $0 > known.generator.counter ?? 0 ? "Its counter rises to \($0)." : nil
            },
        ].compactMap(\.self).joined(separator: " ").nonBlank
    }
}
