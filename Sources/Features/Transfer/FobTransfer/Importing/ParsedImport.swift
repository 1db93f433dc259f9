import FobSession
import FobText
import FobVault

/// All that an import has read.
package struct ParsedImport: Sendable {
    package internal(set) var sources: [Import.Source]
    package let warnings: [String]
    var transfers: GoogleTransferProgress
    /// What the files held that are Fob's own.
    var vaultCopies: [Records]

    /// Sentences that name the parts of Google transfers that were not given.
    package var missingPartWarnings: [String] { transfers.missing }

    /// Says that the user lacks some of what they meant to bring, if they do.
    package var partialFailure: Failure? {
        let unusable = sources.flatMap(\.items).count {
            if case .failure(let skip) = $0.outcome { skip.isUnusable } else { false }
        }
        let lack =
            "\(unusable.counted("entry", plural: "entries")) could not be used; keep the old app for now."
        let sentences = (unusable == 0 ? [] : [lack]) + missingPartWarnings
        return sentences.isEmpty ? nil : Failure(Message(sentences.joined(separator: " ")), code: .doneInPart)
    }

    /// The shortfall once these have been added some other way than by an import.
    package func partialFailure(afterAddingTo session: Session) throws -> Failure? {
        var findings = self
        try session.vaultIfOpen(if: !transfers.isEmpty)?.update { findings.transfers.share(with: &$0) }
        return findings.partialFailure
    }

    /// Without the items that the user has unticked, and with more tags on those that are `ticked`.
    package func selecting(excluding unwanted: Set<Int>, addingTags tags: [String], to ticked: Set<Int>)
        throws
        -> ParsedImport
    {
        var chosen = self
        for (index, source) in sources.enumerated() {
            chosen.sources[index].items = try source.items.map { item in
                var item = item
                if unwanted.contains(item.number) { item.outcome = .failure(.deselected) }
                guard ticked.contains(item.number), var entry = item.account else { return item }
                entry.tags = Set(entry.tags + tags).sorted()
                try entry.checkLimits()
                item.outcome = .success(.account(entry))
                return item
            }
        }
        // Rescuing from a copy of the vault would bring the unticked along.
        if !unwanted.isEmpty { chosen.vaultCopies = [] }
        return chosen
    }

    package var hasAnythingUsable: Bool { sources.contains { !$0.accounts.isEmpty || !$0.passkeys.isEmpty } }

    /// The account, if this is one link or QR code with nothing amiss, as when enrolling at a site.
    package var soleAccount: AccountDetails? {
        let entries = sources.flatMap(\.accounts)
        let isEnrolment = sources.allSatisfy {
            [QRImageFormat.names[0], TextNotes.names[0]].contains($0.format)
        }
        return entries.count == 1 && isEnrolment && warnings.isEmpty && partialFailure == nil
            ? entries[0] : nil
    }
}
