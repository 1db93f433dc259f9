import FobAccounts
import FobLinux
import FobOTP
import FobText
import FobVault

/// Adds a parsed import to a vault's records, and says what happened to every entry.
package struct ImportReport: Sendable {
    /// Scripts match the raw values, so they never change.
    package enum Status: String, CaseIterable, Sendable {
        case added = "added"
        case alreadyThere = "already_there"
        case skipped = "skipped"
    }

    package struct Row: Sendable {
        package let source: Import.Source
        package let item: Import.Item
        package var status: Status
        package var id: RecordID?
        package var cause: ImportCause?
        package var reason: Message?
        /// The correction that was made if the row is added, or the one that is offered if it is skipped.
        package var correction: Correction?
        /// Whether the account was already there, and lacks the file's note or tags.
        var lacksNoteOrTags = false
        /// Whether the account was already there, and gains sites or backup codes.
        package var addsDetails = false

        /// Whether the entry was already there, and does not differ from the vault's.
        package var isUnchangedDuplicate: Bool { status == .alreadyThere && reason == nil }
    }

    package let rows: [Row]
    /// What was read. Unlike the original, it counts the parts of a Google transfer that were imported earlier.
    package private(set) var parsed: ParsedImport
    /// The sites that accounts gained, if they were in the vault already.
    private let addedSites: [RecordID: [Site]]

    /// Adds what is new to `records`. For a dry run, pass records that are not saved afterward.
    ///
    /// - Parameter isAccepted: Whether to make the correction that an item offers. If not, the item is skipped.
    package init(
        applying contents: ParsedImport, to records: inout Records, at time: UnixTime,
        correcting isAccepted: (Import.Item, Correction) -> Bool = { _, _ in false }
    ) throws {
        var contents = contents
        // A copy of a vault has its accounts as their user set them, so it offers no corrections.
        let itemsFromOtherApps = contents.sources.filter { $0.format != FobVaultFile.name }.flatMap(\.items)
        let corrections = Correction.all(for: itemsFromOtherApps, in: records)
        let correctedIDs = try Self.apply(
            corrections, from: &contents, to: &records, at: time, if: isAccepted)
        contents.transfers.merge(with: &records)

        let accountsBefore = records.accounts.all.byID
        let withCodes = accountsBefore.values.filter { $0.backupCodeCount.total > 0 }
        let codesBefore = zip(withCodes.map(\.id), records.completeDetails(of: withCodes).map(\.backupCodes))
        let passkeysBefore = Set(records.allPasskeys.map(\.id))
        for copy in contents.vaultCopies { records.addMissingRecords(from: copy) }
        let hasVaultCopies = !contents.vaultCopies.isEmpty
        let builder = ImportRowBuilder(
            corrections: corrections, correctedIDs: correctedIDs, hasVaultCopies: hasVaultCopies,
            passkeysBeforeMerge: passkeysBefore, accountsBeforeMerge: accountsBefore,
            accountsAfterMerge: hasVaultCopies ? records.accounts.all.byID : accountsBefore,
            backupCodesBeforeMerge: Dictionary(codesBefore) { first, _ in first })

        // The parts of a Google transfer can come in any order, but the accounts keep the order of the phone.
        let sources = contents.sources.sorted { $0.transferPart < $1.transferPart }
        let resultsBySource = try records.importSources(sources.map(\.accounts), at: time)
        var passkeyResults = try records.importPasskeys(sources.flatMap(\.passkeys), at: time)[...]
        var rows: [Row] = []
        for (source, results) in zip(sources, resultsBySource) {
            var accountResults = results[...]
            for item in source.items {
                if let reason = item.skipReason {
                    rows.append(builder.row(skipping: item, in: source, because: reason))
                } else if let result = item.isPasskey ? passkeyResults.popFirst() : accountResults.popFirst()
                {
                    rows.append(builder.row(for: item, in: source, result: result))
                }
            }
        }
        self.rows = rows
        let enriched = rows.filter(\.addsDetails).compactMap { $0.id.flatMap { accountsBefore[$0] } }
        addedSites = Dictionary(
            enriched.map { old in (old.id, records.sites(of: old.ids).filter { !old.sites.contains($0) }) }
        ) { first, _ in first }
        parsed = contents
    }

    /// Makes the corrections that are accepted, and skips the items whose corrections are not.
    ///
    /// - Returns: The IDs of the corrected accounts, by item number.
    private static func apply(
        _ corrections: [Int: Correction], from contents: inout ParsedImport, to records: inout Records,
        at time: UnixTime, if isAccepted: (Import.Item, Correction) -> Bool
    ) throws -> [Int: RecordID] {
        guard !corrections.isEmpty else { return [:] }
        var correctedIDs: [Int: RecordID] = [:]
        for (sourceIndex, source) in contents.sources.enumerated() {
            for (itemIndex, item) in source.items.enumerated() {
                guard let correction = corrections[item.number], correction.isSameAccount else { continue }
                if isAccepted(item, correction) {
                    correctedIDs[item.number] = try correction.apply(to: &records, at: time).id
                } else {
                    let reason = SkipReason(.otherParameters, correction.summary)
                    contents.sources[sourceIndex].items[itemIndex].outcome = .failure(reason)
                }
            }
        }
        return correctedIDs
    }

    package func count(_ status: Status) -> Int { rows.count { $0.status == status } }

    /// Moves what was added to the trash, and restores the earlier versions of the accounts that were corrected.
    ///
    /// Other accounts lose the sites that they gained. They keep any new backup codes, which have no trash.
    package func undo(in records: inout Records, at time: UnixTime) {
        for (id, sites) in addedSites {
            for site in sites { records.removeSite(site, from: id) }
        }
        let added = rows.filter { $0.status == .added }
        records.undoImport(of: Set(added.compactMap(\.id)), at: time)
        let corrected = Set(added.compactMap(\.correction?.account.id))
        for account in records.accounts.trashed where !corrected.isDisjoint(with: account.ids) {
            _ = try? records.untrash(account)
        }
    }
}
