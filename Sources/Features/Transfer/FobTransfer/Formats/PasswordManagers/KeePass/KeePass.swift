import FobOTP
import FobText

/// KeePass and KeePassXC: a KDBX database, or its XML. Their CSV is a `CSVFormat`.
enum KeePass: ImportFormat {
    static let names = ["keepass"]
    static let title = "KeePass"

    static let registersOwnXMLFields = true

    static func recognizes(_ file: ImportFile) -> Bool {
        file.bytes.starts(with: KDBX.signature) || file.xml?.name == "KeePassFile"
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        context.summary.hasPasswords = true
        guard
            let document = try file.bytes.starts(with: KDBX.signature) ? open(file, with: context) : file.xml
        else { return [] }
        return try read(document, of: file, with: context)
    }

    static func read(_ document: XMLElement, of file: ImportFile, with context: ImportContext) throws
        -> [ParsedEntry]
    {
        var entries = KeePassEntry.all(in: document)
        var unopened: ImportFileError?
        do {
            try addInnerDatabase(of: document, in: file, to: &entries, with: context)
        } catch let problem as ImportFileError {
            unopened = problem
        }
        let references = KeePassReferences(entries)
        let candidates = entries.flatMap { $0.parsedEntries(resolving: references, with: context) }
        guard let unopened else { return candidates }

        let trouble = "KeePassOTP keeps these codes in a database of its own, which \(unopened.predicate)"
        guard !candidates.isEmpty else {
            throw ImportFileError("was not read: \(trouble)", code: unopened.code)
        }
        return candidates + [
            ParsedEntry(skipping: "KeePassOTP's codes", because: SkipReason(cause: "locked", reason: trouble))
        ]
    }

    /// The KeePassOTP plug-in has a second database inside the first, whose entries name the first one's.
    private static func addInnerDatabase(
        of document: XMLElement, in file: ImportFile, to entries: inout [KeePassEntry],
        with context: ImportContext
    ) throws {
        let item = document["Meta"]?["CustomData"]?.children.first { $0["Key"]?.text == "KeePassOTP.DB" }
        guard let bytes = try item?["Value"]?.text.nonBlank?.base64Bytes() else { return }
        let isUnencryptedExport = context.summary.isUnencryptedExport
        defer { context.summary.isUnencryptedExport = isUnencryptedExport }
        let inner = try open(
            ImportFile(name: "KeePassOTP's database in \(file.name)", bytes: bytes), isInner: true,
            with: context)
        let places = Dictionary(entries.enumerated().map { ($1.id, $0) }) { first, _ in first }
        for entry in KeePassEntry.all(in: inner) where entry["otp"] != nil {
            if let place = places[entry["Entry UUID"]?.uppercased() ?? ""], entries[place]["otp"] == nil {
                entries[place].fields += entry.fields.filter {
                    $0.name == "otp" || $0.name.hasPrefix("KeePassOTP.")
                }
            } else {
                entries.append(entry)
            }
        }
    }

    private static func open(_ file: ImportFile, isInner: Bool = false, with context: ImportContext) throws
        -> XMLElement
    {
        let database = try KDBX(file.bytes)
        context.warnIfNewer(version: database.version, than: 4, of: "KeePass")
        let (derivation, fileKey) = try (
            database.derivation(), context.tools.keyFile.map(KDBX.key(inKeyFile:))
        )
        func attempt(_ password: [UInt8]?) throws -> XMLElement? {
            // The key file may be the outer database's alone.
            for fileKey in isInner && fileKey != nil && password != nil ? [fileKey, nil] : [fileKey] {
                let key = try derivation.derive(
                    Hash.sha256.of((password.map(Hash.sha256.of) ?? []) + (fileKey ?? [])))
                if let document = try database.open(derivedKey: key) { return document }
            }
            return nil
        }
        // A key file can be the only key.
        if fileKey != nil, context.tools.password?.isEmpty != false,
            let document = try context.withProgress({ try attempt(nil) })
        {
            context.summary.isUnencryptedExport = false
            return document
        }
        do {
            return try context.unlock(file, open: attempt)
        } catch let problem as ImportFileError where problem.category == .locked {
            let advice =
                isInner
                ? "If its password is not the outer one's, leave --password-file out to be asked for both."
                : fileKey == nil
                    ? "If it has a key file, give that with --key-file." : "Check the key file too."
            throw ImportFileError("\(problem.predicate) \(advice)", code: .locked)
        }
    }
}
