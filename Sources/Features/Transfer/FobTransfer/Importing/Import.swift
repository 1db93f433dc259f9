import FobLinux
import FobPrompts
import FobText
import FobVault

/// What some files hold, read and checked but not yet in any vault.
package struct Import {
    package struct Item: Sendable {
        /// Its place among all the items of the import.
        package let number: Int
        package let issuer: String
        package let name: String
        package var outcome: Result<ImportedItem, SkipReason>
        package var isPasskey = false

        var account: AccountDetails? {
            if case .success(.account(let entry)) = outcome { entry } else { nil }
        }

        package var label: String {
            AccountDetails.label(issuer: issuer, name: name) + (isPasskey ? ", a passkey" : "")
        }
    }

    package struct Source: Sendable {
        package let name: String
        package let format: String
        /// The format as users know it.
        package let title: String
        package var items: [Item]
        var summary = ImportFileSummary()
        /// The first part of a Google transfer that it holds.
        var transferPart = 0

        package var accounts: [AccountDetails] { items.compactMap(\.account) }

        package var passkeys: [Passkey] {
            items.compactMap { if case .success(.passkey(let passkey)) = $0.outcome { passkey } else { nil } }
        }
    }

    package private(set) var sources: [Source] = []
    private let context: ImportContext
    private let formats: [any ImportFormat.Type]
    private let isFormatForced: Bool
    private var size = 0
    private var itemCount = 0

    package static var formatNames: [String] { Set(importFormats.flatMap { $0.names }).sorted() }

    /// - Parameter format: One of ``formatNames``, to overrule detection.
    package init(tools: ImportTools, format: String? = nil) throws {
        context = ImportContext(tools: tools)
        isFormatForced = format != nil
        formats = importFormats.filter { type in format.map { type.names.contains($0.lowercased()) } ?? true }
        guard !formats.isEmpty else {
            throw Failure.usage(
                "--format must be \(Self.formatNames.formattedAsList("or")). It is rarely needed.")
        }
    }

    package var parsed: ParsedImport {
        let cut =
            context.transfers.mayBeCut
            ? ["A Google link has no end, and may be cut short. Count its accounts."] : []
        return ParsedImport(
            sources: sources, warnings: context.warnings + cut, transfers: context.transfers,
            vaultCopies: context.vaultCopies)
    }

    /// How far a Google transfer has got that still lacks parts.
    package var unfinishedTransfer: (seen: Int, count: UInt64)? { context.transfers.unfinished }

    /// Reads a file, a password store, or a folder of files.
    package mutating func read(_ path: Path) throws {
        guard path.isFolder else { return try read(ImportFile(path: path)) }
        if try PasswordStore.isStore(path) {
            return try append(
                explaining(path.description) { try PasswordStore.read(path, with: context) },
                from: path.description, format: "pass-otp", title: "pass store")
        }
        let files = try path.filesBeneath().map(\.path).filter {
            $0.name != Steam.manifestName && !SQLiteDatabase.isCompanion($0)
        }
        guard !files.isEmpty else { throw Failure("\(path) holds no files. Check the path.") }
        for file in files {
            do {
                try read(file)
            } catch let failure as Failure where failure.category == .failed {
                // A folder holds other things too, and those must not keep its exports out.
                let skip = SkipReason(cause: "unreadable", reason: failure.description)
                let number = nextNumber()
                sources.append(
                    Source(
                        name: file.description, format: "unknown", title: "Unknown",
                        items: [Item(number: number, issuer: file.name, name: "", outcome: .failure(skip))]))
            }
        }
    }

    package mutating func read(_ file: ImportFile) throws {
        context.summary = ImportFileSummary()
        context.summary.isUnencryptedExport = file.path?.status?.isFile == true
        let (format, candidates) = try explaining(file.name) {
            if let problem = UnsupportedFileType.problem(with: file) { throw problem }
            let (format, contents) =
                try formats.first { $0.recognizes(file) }.map { ($0, file) } ?? unrecognized(file)
            let candidates = try context.read(contents, as: format)
            guard !candidates.isEmpty || !isFormatForced || format.recognizes(contents) else {
                throw ImportFileError("is not in that format. Leave --format out.")
            }
            return (format, candidates)
        }
        if !format.isExport { context.summary.isUnencryptedExport = false }
        try append(candidates, from: file.name, format: format.names[0], title: format.title)
    }

    /// Reads the texts of QR codes that were found on the screen, say.
    package mutating func read(scanned texts: [String], from name: String) throws {
        try append(
            explaining(name) { try QRImageFormat.read(texts: texts, with: context) }, from: name,
            format: QRImageFormat.names[0], title: QRImageFormat.title)
    }

    private mutating func nextNumber() -> Int {
        itemCount += 1
        return itemCount
    }

    private mutating func append(
        _ candidates: [ParsedEntry], from name: String, format: String, title: String
    )
        throws
    {
        try explaining(name) { try ParsedEntry.checkCount(candidates.count) }
        let ordered = candidates.enumerated().sorted {
            ($0.1.transferPart, $0.1.sortIndex ?? .max, $0.0) < (
                $1.1.transferPart, $1.1.sortIndex ?? .max, $1.0
            )
        }
        let items = try ordered.map { _, candidate in
            // Many entries can share one icon or note in a file, but each has its own in the vault.
            size +=
                min(AccountDetails.iconLimit, candidate.icon?.count ?? 0)
                + candidate.tags.reduce(candidate.note.utf8.count) { $0 + $1.utf8.count }
            guard size <= VaultFile.sizeLimit else {
                throw Failure(
                    "\(name) has more icons and notes than the \(ByteSize.formatted(VaultFile.sizeLimit)) that a vault holds. Export less."
                )
            }
            let candidate = candidate.withoutSecretsInNames
            return Item(
                number: nextNumber(), issuer: String(candidate.issuer.unicodeScalars.prefix(1024)),
                name: String(candidate.name.unicodeScalars.prefix(1024)),
                outcome: candidate.entry { warning in
                    context.warn(warning)
                    context.summary.countNotImported(1, "overlong extra")
                }, isPasskey: candidate.isPasskey)
        }
        sources.append(
            Source(
                name: name, format: format, title: title, items: items, summary: context.summary,
                transferPart: ordered.first?.element.transferPart ?? 0))
        context.summary = ImportFileSummary()
    }

    /// The format, and the file as that is to read it.
    private func unrecognized(_ file: ImportFile) throws -> (any ImportFormat.Type, ImportFile) {
        try file.checkStructure()
        if isFormatForced { return (formats[0], file) }
        guard !(file.utf8 ?? file.bytes).allSatisfy({ $0 <= 0x20 }) else {
            throw ImportFileError("is empty. Export it again.")
        }
        let possible = importFormats.compactMap { $0 as? any SignaturelessFormat.Type }.filter {
            $0.couldBeEncrypted(file)
        }
        guard !possible.isEmpty else { throw ImportFileError.unknownFormat }

        let doubt =
            "is in none of the formats that Fob knows, unless it is an encrypted file of \(possible.map { $0.title }.formattedAsList("or"))"
        guard context.tools.password != nil || context.tools.prompter != nil else {
            throw ImportFileError("\(doubt). Then give --password-file.")
        }
        if context.tools.password == nil { context.tools.prompter?.tell("\(file.name) \(doubt).") }
        do {
            return try context.unlock(file) { password in
                for format in possible {
                    if let plain = try format.decrypt(file, password: password) {
                        return (format, ImportFile(name: file.name, bytes: plain))
                    }
                }
                return nil
            }
        } catch let problem as ImportFileError where problem.category == .locked {
            throw ImportFileError("\(doubt) that has another password. 'fob help import' lists the formats.")
        }
    }

    private func explaining<Value>(_ name: String, _ body: () throws -> Value) throws -> Value {
        do {
            return try body()
        } catch let problem as ImportFileError {
            throw Failure("\(name) \(problem.predicate)", code: problem.code)
        } catch let error as MalformedText {
            throw Failure("\(name) cannot be read: \(error). Export it again.")
        } catch let error as VaultError {
            throw Failure("\(name) \(error.cause). Try another copy.")
        }
    }
}
