import FobSession
import FobText
import FobVault

/// Everything that an import has read, before any of it is in a vault.
package struct ParsedImport: Sendable {
    package internal(set) var sources: [Import.Source]
    package let warnings: [Message]
    var transfers: GoogleTransferProgress
    /// The records of any Fob vaults among the files.
    var vaultCopies: [Records]

    /// A warning for each Google transfer that lacks some of its parts.
    package var missingPartWarnings: [String] { transfers.missingPartWarnings }

    /// The failure to report if the user lacks some of what they wanted to import.
    package var partialFailure: Failure? {
        var sentences = missingPartWarnings
        let lossCount = sources.flatMap(\.items).count { $0.skipReason?.isLoss ?? false }
        if lossCount > 0 {
            let loss = plural(
                lossCount, one: "1 entry could not be used. Keep the old app for now.",
                other:
                    "\(lossCount.withThousandsSeparators) entries could not be used. Keep the old app for now."
            )
            sentences.insert(loss, at: 0)
        }
        return sentences.isEmpty ? nil : Failure(Message(sentences.joined(separator: " ")), code: .doneInPart)
    }

    /// The same as ``partialFailure``, for a caller that added the accounts itself, without an ``ImportReport``.
    ///
    /// It records the parts of a Google transfer in the vault, and counts the parts that were added earlier.
    package func partialFailure(afterAddingTo session: Session) throws -> Failure? {
        var updated = self
        try session.vaultIfUnlocked(if: !transfers.isEmpty)?.update { updated.transfers.merge(with: &$0) }
        return updated.partialFailure
    }

    /// A copy in which the `deselected` items are skipped and the `selected` accounts have more tags.
    ///
    /// Both sets hold the numbers of items.
    package func selecting(excluding deselected: Set<Int>, addingTags tags: [String], to selected: Set<Int>)
        throws -> ParsedImport
    {
        var copy = self
        for (index, source) in sources.enumerated() {
            copy.sources[index].items = try source.items.map { item in
                var item = item
                if deselected.contains(item.number) { item.outcome = .failure(.deselected) }
                guard selected.contains(item.number), var details = item.account else { return item }
                details.tags = Set(details.tags + tags).sorted()
                try details.checkLimits()
                item.outcome = .success(.account(details))
                return item
            }
        }
        // Merging a copy of the vault would bring the deselected accounts back in.
        if !deselected.isEmpty { copy.vaultCopies = [] }
        return copy
    }

    package var hasAnythingUsable: Bool { sources.contains { !$0.accounts.isEmpty || !$0.passkeys.isEmpty } }

    /// The account, if the input was one link or QR code without any problem, as when the user enrolls at a site.
    package var soleAccount: AccountDetails? {
        let accounts = sources.flatMap(\.accounts)
        let isLinkOrQRCode = sources.allSatisfy { [QRImageFormat.name, TextNotes.name].contains($0.format) }
        guard accounts.count == 1, isLinkOrQRCode, warnings.isEmpty, partialFailure == nil else { return nil }
        return accounts.first
    }
}
