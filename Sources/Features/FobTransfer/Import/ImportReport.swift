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
        let passkeysBefore = Set(records.allPasskeys.map(\.id))
        for copy in contents.vaultCopies { records.rescue(from: copy) }
        let rescued = contents.vaultCopies.isEmpty ? before : records.accounts.all.byID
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
                return (item.isPasskey ? passkeys.popFirst() : accounts.popFirst()).map { arrival in
                    guard case .alreadyThere(let id) = arrival else {
                        return Self.row(for: arrival, of: item, in: source, before: nil, after: nil)
                    }
                    let isRescued =
                        item.isPasskey
                        ? !contents.vaultCopies.isEmpty && !passkeysBefore.contains(id)
                        : before[id] == nil && rescued[id] != nil
                    return Self.row(
                        for: isRescued ? .added(id) : arrival, of: item, in: source, before: before[id],
                        after: rescued[id])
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
        for arrival: Arrival, of item: Import.Item, in source: Import.Source, before: Account?,
        after: Account?
    ) -> Row {
        var row = Row(source: source, item: item, status: .alreadyThere, id: arrival.id)
        switch arrival {
        case .added(let id): return Row(source: source, item: item, status: .added, id: id)
        case .alreadyThere:
            guard let before, let after, case .success(.account(let entry)) = item.entry,
                let text = differences(of: entry, from: before, now: after)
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
                reason: "It was purged; 'fob add' can add it again.")
        }
        return row
    }

    /// An import changes little of an account that is there, and the user may be about to wipe the phone.
    private static func differences(of entry: Entry, from known: Account, now: Account) -> String? {
        func missing(from account: Account) -> [String] {
            [
                entry.note.isEmpty || account.note.contains(entry.note) ? nil : "note",
                Set(entry.tags).isSubset(of: account.tags) ? nil : "tags",
            ].compactMap(\.self)
        }
        let lost = missing(from: now)
        let gained = missing(from: known).filter { !lost.contains($0) }
        return [
            entry.label == known.label ? nil : "Here it is \(known.label).",
            gained.isEmpty ? nil : "It gains the file's \(gained.listed("and")).",
            lost.isEmpty ? nil : "It does not take the file's \(lost.listed("and")).",
            entry.generator.counter.flatMap {
                $0 > known.generator.counter ?? 0 ? "Its counter rises to \($0)." : nil
            },
        ].compactMap(\.self).joined(separator: " ").nonBlank
    }
}
