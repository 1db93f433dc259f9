import FobOTP
import FobText
import FobVault

/// Words the rows of an ``ImportReport``.
struct ImportRowBuilder {
    typealias Row = ImportReport.Row

    /// The corrections that the import offers, by item number.
    let corrections: [Int: Correction]
    /// The IDs of the accounts that were corrected, by item number.
    let correctedIDs: [Int: RecordID]
    /// Whether a Fob vault is among the files. It is merged first, so what it added then seems to be already there.
    let hasVaultCopies: Bool
    let passkeysBeforeMerge: Set<RecordID>
    let accountsBeforeMerge: [RecordID: Account]
    let accountsAfterMerge: [RecordID: Account]
    /// The backup codes that the accounts had before the import.
    let backupCodesBeforeMerge: [RecordID: [BackupCode]]

    func row(skipping item: Import.Item, in source: Import.Source, because reason: SkipReason) -> Row {
        Row(
            source: source, item: item, status: .skipped, cause: reason.cause, reason: reason.message,
            correction: reason.cause == .otherParameters ? corrections[item.number] : nil)
    }

    func row(for item: Import.Item, in source: Import.Source, result: ImportResult) -> Row {
        if let id = correctedIDs[item.number] {
            return Row(
                source: source, item: item, status: .added, id: id, cause: .corrected,
                reason: "It corrects the account that had the same secret. The old version is in the trash.",
                correction: corrections[item.number])
        }
        var row = Row(source: source, item: item, status: .alreadyThere, id: result.id)
        switch result {
        case .added:
            row.status = .added
            if let correction = corrections[item.number] {
                row.cause = .otherParameters
                row.reason = "\(correction.summary) If the site refuses that account's codes, remove it."
            }
        case .alreadyThere(let id) where wasAddedByMerge(id, isPasskey: item.isPasskey):
            row.status = .added
        case .alreadyThere(let id):
            guard let details = item.account, let before = accountsBeforeMerge[id],
                let after = accountsAfterMerge[id]
            else { break }
            let additions = additions(of: details, to: before)
            let sentences = differences(of: details, before: before, after: after) + additions
            row.addsDetails = !additions.isEmpty
            guard !sentences.isEmpty else { break }
            row.cause = .differs
            row.reason = Message(sentences.joined(separator: " "))
            row.lacksNoteOrTags = !after.hasNote(of: details) || !after.hasTags(of: details)
        case .repeated:
            row.cause = .repeated
            row.reason = "The file has it twice."
        case .inTrash(let id):
            row.cause = .inTrash
            row.reason = Message("It stays in your trash.").suggesting(TransferRemedy.restoreFromTrash(id))
        case .purged:
            row.status = .skipped
            row.cause = .purged
            row.reason = Message("It was permanently deleted.").suggesting(TransferRemedy.addAgain)
        }
        return row
    }

    private func wasAddedByMerge(_ id: RecordID, isPasskey: Bool) -> Bool {
        if isPasskey { return hasVaultCopies && !passkeysBeforeMerge.contains(id) }
        return accountsBeforeMerge[id] == nil && accountsAfterMerge[id] != nil
    }

    private func additions(of details: AccountDetails, to account: Account) -> [String] {
        var sentences: [String] = []
        if account.sites.addingNew(details.sites) != account.sites {
            sentences.append("The file's sites are added.")
        }
        let oldCodes = backupCodesBeforeMerge[account.id] ?? []
        if (oldCodes + details.backupCodes).withoutRepeats != oldCodes {
            sentences.append("The file's backup codes are merged with its own.")
        }
        return sentences
    }

    /// Says how the file's version differs from the vault's account.
    ///
    /// An import changes little of an account that is already there, and the user may be about to wipe the phone.
    private func differences(of details: AccountDetails, before: Account, after: Account) -> [String] {
        var sentences: [String] = []
        if details.label != before.label { sentences.append("In the vault it is named \(before.label).") }

        if !after.hasNote(of: details) {
            sentences.append("The file's note is not imported.")
        } else if !before.hasNote(of: details) {
            sentences.append("The file's note is added.")
        }

        if !after.hasTags(of: details) {
            sentences.append("The file's tags are not imported.")
        } else if !before.hasTags(of: details) {
            sentences.append("The file's tags are added.")
        }

        if let counter = details.generator.counter, counter > before.generator.counter ?? 0 {
            sentences.append("Its counter rises to \(counter).")
        }
        return sentences
    }
}

extension Account {
    fileprivate func hasNote(of other: AccountDetails) -> Bool {
        other.note.isEmpty || details.note.contains(other.note)
    }

    fileprivate func hasTags(of other: AccountDetails) -> Bool { Set(other.tags).isSubset(of: details.tags) }
}
