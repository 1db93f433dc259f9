import FobAccounts
import FobLinux
import FobOTP
import FobText
import FobVault

/// What became of every entry of an import.
package struct ImportReport: Sendable {
    package enum Status: String, CaseIterable, Sendable {
        case added = "added"
        case alreadyThere = "already_there"
        case skipped = "skipped"
    }

    package struct Row: Sendable {
        package let source: Import.Source
        package let item: Import.Item
        package let status: Status
        package var id: RecordID?
        package var cause: String?
        package var reason: String?
        /// One that was made, if the row is added, or else one that is on offer.
        package var correction: Correction?
        /// Whether the account was there, and did not take the file's note or tags.
        var leavesExtras = false

        /// Whether there is nothing to say of it but that it was there.
        package var isUnchangedDuplicate: Bool { status == .alreadyThere && reason == nil }
    }

    package let rows: [Row]
    /// What was read, with the parts of a transfer that came earlier counted.
    package private(set) var parsed: ParsedImport

    /// Adds what is new to `records`. For a dry run, give it records that are then not saved.
    ///
    /// - Parameter isAccepted: Whether to make the correction that an item offers. If not, the item is skipped.
    package init(
        applying contents: ParsedImport, to records: inout Records, at time: UnixTime,
        correcting isAccepted: (Import.Item, Correction) -> Bool = { _, _ in false }
    ) throws {
        // A copy of a vault has its accounts as their user set them, and was never misread.
        let corrections = Correction.all(
            for: contents.sources.filter { $0.format != FobVaultFile.names[0] }.flatMap(\.items), in: records)
        var corrected: [Int: RecordID] = [:]
        var contents = contents
        for (index, source) in corrections.isEmpty ? [] : Array(contents.sources.enumerated()) {
            for (place, item) in source.items.enumerated() {
                guard let correction = corrections[item.number], correction.isSameAccount else { continue }
                if isAccepted(item, correction) {
                    corrected[item.number] = try correction.apply(to: &records, at: time).id
                } else {
                    contents.sources[index].items[place].outcome = .failure(
                        SkipReason(cause: Correction.cause, reason: correction.summary))
                }
            }
        }
        parsed = contents
        parsed.transfers.share(with: &records)
        let before = records.accounts.all.byID
        let passkeysBefore = Set(records.allPasskeys.map(\.id))
        for copy in contents.vaultCopies { records.rescue(from: copy) }
        let rescued = contents.vaultCopies.isEmpty ? before : records.accounts.all.byID
        // The parts of a Google transfer come in any order, but the accounts keep the phone's.
        let sources = contents.sources.sorted { $0.transferPart < $1.transferPart }
        let arrivals = try records.importSources(sources.map(\.accounts), at: time)
        var passkeys = try records.importPasskeys(sources.flatMap(\.passkeys), at: time)[...]
        rows = zip(sources, arrivals).flatMap { source, arrivals in
            var accounts = arrivals[...]
            return source.items.compactMap { item in
                if case .failure(let skip) = item.outcome {
                    return Row(
                        source: source, item: item, status: .skipped, cause: skip.cause, reason: skip.reason,
                        correction: skip.cause == Correction.cause ? corrections[item.number] : nil)
                }
                return (item.isPasskey ? passkeys.popFirst() : accounts.popFirst()).map { arrival in
                    if let id = corrected[item.number] {
                        return Row(
                            source: source, item: item, status: .added, id: id, cause: "corrected",
                            reason:
                                "It corrects the account that had its secret, which is in the trash as it was.",
                            correction: corrections[item.number])
                    }
                    if case .added(let id) = arrival, let other = corrections[item.number] {
                        return Row(
                            source: source, item: item, status: .added, id: id, cause: Correction.cause,
                            reason: "\(other.summary) If that one's codes are refused, remove it.")
                    }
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

    /// Moves what was added to the trash, and takes what was corrected out of it.
    package func undo(in records: inout Records, at time: UnixTime) {
        let added = rows.filter { $0.status == .added }
        records.undoImport(of: Set(added.compactMap(\.id)), at: time)
        let corrected = Set(added.compactMap(\.correction?.account.id))
        for account in records.accounts.trashed where !corrected.isDisjoint(with: account.ids) {
            _ = try? records.untrash(account)
        }
    }

    /// `2 accounts and 1 passkey`.
    package var addedSummary: String {
        let passkeys = rows.count { $0.status == .added && $0.item.isPasskey }
        return accountAndPasskeyCounts(accounts: count(.added) - passkeys, passkeys: passkeys)
    }

    private static func row(
        for arrival: ImportResult, of item: Import.Item, in source: Import.Source, before: Account?,
        after: Account?
    ) -> Row {
        var row = Row(source: source, item: item, status: .alreadyThere, id: arrival.id)
        switch arrival {
        case .added(let id): return Row(source: source, item: item, status: .added, id: id)
        case .alreadyThere:
            guard let before, let after, case .success(.account(let entry)) = item.outcome,
                let text = differences(of: entry, from: before, now: after)
            else { break }
            (row.cause, row.reason) = ("differs", text)
            row.leavesExtras = !extras(of: entry, missingFrom: after).isEmpty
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

    private static func extras(of entry: AccountDetails, missingFrom account: Account) -> [String] {
        [
            entry.note.isEmpty || account.note.contains(entry.note) ? nil : "note",
            Set(entry.tags).isSubset(of: account.tags) ? nil : "tags",
        ].compactMap(\.self)
    }

    /// An import changes little of an account that is there, and the user may be about to wipe the phone.
    private static func differences(of entry: AccountDetails, from known: Account, now: Account) -> String? {
        let lost = extras(of: entry, missingFrom: now)
        let gained = extras(of: entry, missingFrom: known).filter { !lost.contains($0) }
        return [
            entry.label == known.label ? nil : "Here it is \(known.label).",
            gained.isEmpty ? nil : "It gains the file's \(gained.formattedAsList("and")).",
            lost.isEmpty ? nil : "It does not take the file's \(lost.formattedAsList("and")).",
            entry.generator.counter.flatMap {
                $0 > known.generator.counter ?? 0 ? "Its counter rises to \($0)." : nil
            },
        ].compactMap(\.self).joined(separator: " ").nonBlank
    }
}
