import FobText

extension ImportReport {
    /// A warning for each file that holds data which was not imported.
    package var notImportedWarnings: [Message] {
        parsed.sources.filter { !$0.summary.notImported.isEmpty }.map {
            Message("Not imported from \($0.name): \($0.summary.notImported.formattedAsList(.and)).")
                .suggesting($0.summary.hasUnreadBackupCodes ? TransferRemedy.addBackupCodes : nil)
        }
    }

    /// Says what to do with the files that hold unencrypted secrets.
    ///
    /// Deleting a file is advised only if everything in it was imported, since it may be the only copy of the rest.
    package var plainFileWarnings: [String] {
        let namesWithLosses = Set(rows.filter(\.leavesDataInFile).map(\.source.name))
        func isFullyImported(_ source: Import.Source) -> Bool {
            !namesWithLosses.contains(source.name) && source.summary.notImported.isEmpty
        }
        let unencrypted = parsed.sources.filter { $0.summary.isUnencryptedExport && !$0.items.isEmpty }
        let complete = unencrypted.filter(isFullyImported)
        let incomplete = unencrypted.filter { !isFullyImported($0) }

        var warnings: [String] = []
        if !complete.isEmpty {
            warnings.append("\(Self.unencryptedNotice(for: complete)) \(Self.deletionAdvice(for: complete))")
        }
        if !incomplete.isEmpty {
            let advice = plural(
                incomplete.count,
                one: "Not everything in it was imported, so keep it somewhere safe for now.",
                other: "Not everything in them was imported, so keep them somewhere safe for now.")
            warnings.append("\(Self.unencryptedNotice(for: incomplete)) \(advice)")
        }
        return warnings
    }

    private static func unencryptedNotice(for sources: [Import.Source]) -> String {
        let names = sources.map(\.name).formattedAsList(atMost: 3)
        if sources.contains(where: \.summary.hasPasswords) {
            return plural(
                sources.count, one: "\(names) holds your secrets and passwords, unencrypted.",
                other: "\(names) hold your secrets and passwords, unencrypted.")
        }
        return plural(
            sources.count, one: "\(names) holds your secrets, unencrypted.",
            other: "\(names) hold your secrets, unencrypted.")
    }

    private static func deletionAdvice(for sources: [Import.Source]) -> String {
        let hasScreenshot = sources.contains { $0.format == QRImageFormat.name }
        if hasScreenshot {
            return plural(
                sources.count,
                one: "Once you have checked that a code works, delete it here and on your phone.",
                other: "Delete them, on the phone too, once you have tried a code.")
        }
        return plural(
            sources.count, one: "Delete it once you have tried a code.",
            other: "Delete them once you have tried a code.")
    }
}

extension ImportReport.Row {
    /// Whether the file has something of this entry that the vault lacks and the user may want.
    fileprivate var leavesDataInFile: Bool {
        let isUnwanted = cause == .trashedInOtherApp || cause == .notAnAccount
        return lacksNoteOrTags || (status == .skipped && !isUnwanted)
    }
}
