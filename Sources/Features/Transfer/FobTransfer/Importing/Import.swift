import FobLinux
import FobOTP
import FobPrompts
import FobText
import FobVault

/// Reads and checks the inputs of an import. ``ImportReport`` then adds the result, ``parsed``, to a vault.
package struct Import {
    package private(set) var sources: [Source] = []
    private let context: ImportContext
    private let formats: [any ImportFormat.Type]
    private let isFormatForced: Bool
    /// The number of bytes that the icons, notes and tags would take in the vault.
    private var detailsSize = 0
    private var itemCount = 0

    package static var formatNames: [String] { Set(importFormats.flatMap { $0.names }).sorted() }

    /// - Parameter format: One of ``formatNames``, to override detection.
    package init(tools: ImportTools, format: String? = nil) throws {
        context = ImportContext(tools: tools)
        isFormatForced = format != nil
        if let name = format?.lowercased() {
            formats = importFormats.filter { $0.names.contains(name) }
        } else {
            formats = importFormats
        }
        guard !formats.isEmpty else {
            throw Failure(
                "Fob does not know that format.", code: .usage,
                remedy: TransferRemedy.chooseFormat(among: Self.formatNames))
        }
    }

    package var parsed: ParsedImport {
        var warnings = context.warnings
        if context.transfers.mayBeTruncated {
            warnings.append("A Google link may be cut short. Check that all of its accounts are here.")
        }
        return ParsedImport(
            sources: sources, warnings: warnings, transfers: context.transfers,
            vaultCopies: context.vaultCopies)
    }

    /// The progress of a Google transfer that still lacks parts.
    package var unfinishedTransfer: (seen: Int, count: UInt64)? { context.transfers.unfinished }

    /// Reads a file, a pass store, or a folder of files.
    package mutating func read(_ path: Path) throws {
        guard path.isFolder else { return try read(ImportFile(path: path)) }
        guard try PasswordStore.isStore(path) else { return try readFiles(in: path) }
        let entries = try namingFile(path.description) { try PasswordStore.read(path, with: context) }
        try append(entries, from: path.description, format: "pass-otp", title: "pass store")
    }

    package mutating func read(_ file: ImportFile) throws {
        // A file that fails must not pass its summary on to the next input.
        defer { context.summary = ImportFileSummary() }
        // A file on disk counts as unencrypted until a password is needed to read it.
        context.summary.isUnencryptedExport = file.path?.status?.isFile ?? false
        let (format, entries) = try namingFile(file.name) {
            if let error = UnsupportedFileType.error(for: file) { throw error }
            let (format, contents) = try detectFormat(of: file)
            let entries = try context.read(contents, as: format)
            if isFormatForced, entries.isEmpty, !format.recognizes(contents) {
                throw ImportFileError(remedy: .detectFormat) { "\($0) is not in that format." }
            }
            return (format, entries)
        }
        if !format.isExport { context.summary.isUnencryptedExport = false }
        try append(entries, from: file.name, format: format.name, title: format.title)
    }

    /// Reads the texts of QR codes that were already scanned, such as from the screen.
    package mutating func read(scanned texts: [String], from name: String) throws {
        let entries = try namingFile(name) { try QRImageFormat.read(texts: texts, with: context) }
        try append(entries, from: name, format: QRImageFormat.name, title: QRImageFormat.title)
    }

    private mutating func readFiles(in folder: Path) throws {
        let files = try folder.filesBeneath().map(\.path).filter {
            $0.name != Steam.manifestName && !SQLiteDatabase.isJournal($0)
        }
        guard !files.isEmpty else {
            throw Failure("\(folder) holds no files.", remedy: CommonRemedy.checkPath)
        }
        for file in files {
            do {
                try read(file)
            } catch let failure as Failure where failure.category == .failed {
                // A folder can hold unrelated files, which must not stop the exports in it from being imported.
                let reason = SkipReason(.unreadable, failure.message)
                let item = Item(number: nextNumber(), issuer: file.name, name: "", outcome: .failure(reason))
                sources.append(
                    Source(name: file.description, format: "unknown", title: "Unknown", items: [item]))
            }
        }
    }

    private mutating func nextNumber() -> Int {
        itemCount += 1
        return itemCount
    }

    private mutating func append(_ entries: [ParsedEntry], from name: String, format: String, title: String)
        throws
    {
        try namingFile(name) { try ParsedEntry.checkCount(entries.count) }
        // The sort is stable, so entries without a position stay in the order of the file.
        let ordered = entries.sorted {
            ($0.transferPart, $0.sortIndex ?? .max) < ($1.transferPart, $1.sortIndex ?? .max)
        }
        let items = try ordered.map { entry in
            try countDetailsSize(of: entry, in: name)
            return item(for: entry.withoutSecretsInNames)
        }
        sources.append(
            Source(
                name: name, format: format, title: title, items: items, summary: context.summary,
                transferPart: ordered.first?.transferPart ?? 0))
        context.summary = ImportFileSummary()
    }

    /// Many entries can share one icon or note in a file, but each has its own copy in the vault.
    private mutating func countDetailsSize(of entry: ParsedEntry, in name: String) throws {
        detailsSize += min(AccountDetails.iconLimit, entry.icon?.count ?? 0)
        detailsSize += entry.note.utf8.count
        for code in entry.backupCodes { detailsSize += code.text.count }
        for site in entry.sites { detailsSize += site.description.utf8.count }
        for tag in entry.tags { detailsSize += tag.utf8.count }
        guard detailsSize <= VaultFile.sizeLimit else {
            let limit = ByteSize.formatted(VaultFile.sizeLimit)
            throw Failure(
                "\(name) has more icons and notes than the \(limit) that a vault holds.",
                remedy: ImportFileRemedy.exportLess
            )
        }
    }

    private mutating func item(for entry: ParsedEntry) -> Item {
        let outcome = entry.importedItem { warning in
            context.warn(warning)
            context.summary.countNotImported(1, .oversizedDetail)
        }
        return Item(
            number: nextNumber(), issuer: String(entry.issuer.unicodeScalars.prefix(1024)),
            name: String(entry.name.unicodeScalars.prefix(1024)), outcome: outcome, isPasskey: entry.isPasskey
        )
    }

    /// Returns the format and what it is to read: the file itself, or its decrypted contents.
    private func detectFormat(of file: ImportFile) throws -> (any ImportFormat.Type, ImportFile) {
        if let format = formats.first(where: { $0.recognizes(file) }) { return (format, file) }
        try file.checkStructure()
        if isFormatForced { return (formats[0], file) }
        let isBlank = (file.utf8 ?? file.bytes).allSatisfy(\.isSpaceOrControl)
        guard !isBlank else { throw ImportFileError(remedy: .exportAgain) { "\($0) is empty." } }
        if file.hasTextBeforeJSON { throw ImportFileError.textBeforeJSON }
        return try detectFormatByDecrypting(file)
    }

    /// Tries the formats whose encrypted files have no signature.
    private func detectFormatByDecrypting(_ file: ImportFile) throws -> (any ImportFormat.Type, ImportFile) {
        let possibleFormats = importFormats.compactMap { $0 as? any SignaturelessFormat.Type }
            .filter { $0.couldBeEncrypted(file) }
        guard !possibleFormats.isEmpty else { throw ImportFileError.unknownFormat }

        let apps = possibleFormats.map { $0.title }.formattedAsList(.or)
        let unknownOrEncrypted = ImportFileError(code: .unknownImportFormat) {
            "\($0) is in none of the formats that Fob knows, unless it is an encrypted file of \(apps)."
        }
        if context.tools.password == nil {
            guard let prompter = context.tools.prompter else {
                throw unknownOrEncrypted.suggesting(.givePassword)
            }
            prompter.tell(unknownOrEncrypted.message(forFile: file.name))
        }
        do {
            return try context.unlock(file) { password in
                for format in possibleFormats {
                    if let plaintext = try format.decrypt(file, password: password) {
                        return (format, ImportFile(name: file.name, bytes: plaintext))
                    }
                }
                return nil
            }
        } catch let error as ImportFileError where error.code == .importFileLocked {
            throw unknownOrEncrypted.adding("If it is, the password is wrong.").suggesting(.listFormats)
        }
    }

    /// Runs `body`, and turns its errors into failures that name the file.
    private func namingFile<Value>(_ name: String, _ body: () throws -> Value) throws -> Value {
        do {
            return try body()
        } catch let error as ImportFileError {
            throw Failure(error.message(forFile: name), code: error.code)
        } catch let error as MalformedText {
            throw Failure("\(name) cannot be read. \(error)", remedy: ImportFileRemedy.exportAgain)
        } catch let error as VaultError {
            throw Failure(Message(error.explanation(forFile: name)), remedy: ImportFileRemedy.tryAnotherCopy)
        }
    }
}
