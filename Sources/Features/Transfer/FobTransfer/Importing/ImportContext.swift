import FobLinux
import FobOTP
import FobPrompts
import FobText
import FobVault

/// The state of one import. Formats use it to get passwords and to record warnings.
final class ImportContext {
    let tools: ImportTools
    private(set) var warnings: [Message] = []
    var transfers = GoogleTransferProgress()
    /// The records of Fob vaults. A copy of the user's own vault holds more than its entries, so it is merged.
    var vaultCopies: [Records] = []
    let fieldNames = FieldNameCache()
    /// The summary of the file that is being read.
    var summary = ImportFileSummary()
    /// The fields of the file that is being read, which are searched once its format has finished.
    var leftovers = LeftoverFields()
    /// The files of one export share a password, so the last one that worked is tried first.
    private var lastPassword: Secret?

    init(tools: ImportTools) { self.tools = tools }

    /// Reads a file, and then searches the fields that its format did not use.
    func read(_ file: ImportFile, as format: any ImportFormat.Type) throws -> [ParsedEntry] {
        leftovers = LeftoverFields()
        defer { leftovers = LeftoverFields() }
        let formatEntries = try format.read(file, with: self)
        leftovers.register(file.json)
        if !format.registersOwnXMLFields { leftovers.register(file.xml?.json ?? .null) }
        let entries = try leftovers.appendingUnusedSecrets(
            to: formatEntries, ignoring: format.ignoredFields, with: self)
        if entries.isEmpty, format.isFallback { throw ImportFileError.unknownFormat }
        return entries
    }

    /// Has decrypted or unzipped JSON searched for leftovers, as a plain file is, and returns it.
    func registeringForLeftovers(_ json: JSON) -> JSON {
        leftovers.register(json)
        return json
    }

    /// Records a warning, unless it repeats a recent one.
    func warn(_ message: Message) {
        if !warnings.suffix(20).contains(message) { warnings.append(message) }
    }

    /// Warns of a file whose version is newer than Fob knows. Fob still tries to read it.
    func warnIfNewer(version: Int?, than known: Int, of app: String) {
        guard let version, version > known else { return }
        warn("This \(app) file has version \(version), which is newer than Fob knows. Check a code or two.")
    }

    /// Tries passwords until `decrypt` returns a value.
    func unlock<Value>(_ file: ImportFile, decrypt: (_ password: [UInt8]) throws -> Value?) throws -> Value {
        func attempt(_ password: Secret) throws -> Value? {
            let value = try withProgress { try decrypt(password.revealBytes()) }
            if value != nil {
                lastPassword = password
                summary.isUnencryptedExport = false
            }
            return value
        }
        if let password = tools.password ?? lastPassword, let value = try attempt(password) { return value }
        if tools.password == nil {
            guard let prompter = tools.prompter else {
                throw ImportFileError(code: .importFileLocked, remedy: .givePassword) {
                    "\($0) is encrypted."
                }
            }
            let question = "Password of \(file.path?.name ?? file.name)"
            let value = try prompter.askHidden(
                question, whenWrong: Message("Wrong password.").suggesting(CommonRemedy.tryAgain),
                accept: attempt)
            if let value { return value }
        }
        throw ImportFileError(code: .importFileLocked, remedy: .checkPassword) {
            "\($0) did not open: wrong password, or the file is damaged."
        }
    }

    /// Tries the keys that `derivation` makes from passwords, until `decrypt` returns a value.
    func unlock<Value>(
        _ file: ImportFile, _ derivation: KeyDerivation, decrypt: (_ key: [UInt8]) throws -> Value?
    ) throws -> Value {
        try unlock(file) { try decrypt(derivation.derive($0)) }
    }

    func withProgress<Value>(_ work: () throws -> Value?) throws -> Value? {
        var value: Value?
        try tools.showProgress("Deriving the key") { value = try work() }
        return value
    }

    /// Extracts a ZIP member, and gets its password if it has one.
    func unpack(_ member: Archive.Member, from file: ImportFile) throws -> ImportFile {
        guard member.isEncrypted else {
            return ImportFile(name: file.name, bytes: try Archive.extract(member, fromZIP: file.bytes) ?? [])
        }
        let bytes: [UInt8] = try unlock(file) {
            try Archive.extract(member, fromZIP: file.bytes, password: String(decoding: $0, as: UTF8.self))
        }
        return ImportFile(name: file.name, bytes: bytes)
    }

    /// The JSON of a format that comes in a ZIP file, whether or not the user has unzipped it.
    func json(in file: ImportFile, zippedAs name: String) throws -> JSON {
        guard let member = file.zipMember(where: { $0 == name }) else {
            try file.checkStructure()
            return file.json
        }
        let inner = try unpack(member, from: file)
        try inner.checkStructure()
        return registeringForLeftovers(inner.json)
    }

    /// Asks for the PIN of an mOTP or Yandex entry whose file lacks it. The result is empty if none is given.
    func askPIN(for label: String) -> String {
        (try? tools.prompter?.askHidden("PIN of \(label) (leave empty to skip it)"))?.revealText() ?? ""
    }

    /// Warns if the file seems to end in the middle of its last link.
    ///
    /// A link has no end marker. The only sign is an unterminated last line that lacks parameters.
    func warnIfTruncated(_ file: ImportFile, links: [String]) {
        guard let lastLink = links.last, lastLink.hasPrefix("otpauth://"), let text = file.utf8,
            let lastByte = text.last
        else { return }
        let isTerminated = lastByte.isSpaceOrControl || lastByte == .quotationMark
        guard !isTerminated, text.reversed().starts(with: lastLink.utf8.reversed()) else { return }

        let seemsTruncated: Bool
        if links.count > 1 {
            let commonParameters = ["issuer=", "algorithm=", "digits="].filter { parameter in
                links.dropLast().suffix(20).allSatisfy { $0.contains(parameter) }
            }
            seemsTruncated = !commonParameters.allSatisfy(lastLink.contains)
        } else {
            // A link that was typed or pasted, and so has no path, never ends in a line break.
            seemsTruncated = file.path != nil && !lastLink.contains("&")
        }
        guard seemsTruncated else { return }
        warn(
            "\(file.name) ends in the middle of a line, and may be cut short. Check its last account's code.")
    }
}
