import FobLinux
import FobOTP
import FobPrompts
import FobText
import FobVault

/// The state of one import, which formats use to get passwords and to leave remarks.
final class ImportContext {
    let tools: ImportTools
    private(set) var warnings: [String] = []
    var transfers = GoogleTransferProgress()
    /// What Fob's own files held. A copy of the vault being imported into has more to give than its entries.
    var vaultCopies: [Records] = []
    let fieldNames = FieldNameCache()
    /// These two are of the file that is being read.
    var summary = ImportFileSummary()
    var leftovers = LeftoverFields()
    /// Files of one export share a password, so it is asked for once.
    private var lastPassword: Secret?

    init(tools: ImportTools) { self.tools = tools }

    /// Reads a file, and then looks through what its format did not use.
    func read(_ file: ImportFile, as format: any ImportFormat.Type) throws -> [ParsedEntry] {
        leftovers = LeftoverFields()
        defer { leftovers = LeftoverFields() }
        let candidates = try format.read(file, with: self)
        leftovers.register(file.json)
        if !format.registersOwnXMLFields { leftovers.register(file.xml?.json ?? .null) }
        let all = try leftovers.completing(candidates, ignoring: format.ignoredFields, with: self)
        guard !all.isEmpty || !format.isFallback else { throw ImportFileError.unknownFormat }
        return all
    }

    /// JSON that has come out of a file, which is looked through for leftovers as a plain file is.
    func registeringForLeftovers(_ json: JSON) -> JSON {
        leftovers.register(json)
        return json
    }

    func warn(_ message: String) { if !warnings.suffix(20).contains(message) { warnings.append(message) } }

    /// A newer version is still tried.
    func warnIfNewer(version: Int?, than known: Int, of app: String) {
        guard let version, version > known else { return }
        warn("This \(app) file has version \(version), newer than Fob knows. Check a code or two.")
    }

    /// Tries passwords until `open` returns something.
    func unlock<Value>(_ file: ImportFile, open: (_ password: [UInt8]) throws -> Value?) throws -> Value {
        func attempt(_ password: Secret) throws -> Value? {
            let value = try withProgress { try open(password.revealBytes()) }
            if value != nil {
                lastPassword = password
                summary.isUnencryptedExport = false
            }
            return value
        }
        if let password = tools.password ?? lastPassword, let value = try attempt(password) { return value }
        if tools.password == nil {
            guard let prompter = tools.prompter else {
                throw ImportFileError(
                    "is encrypted. Give its password with --password-file.", code: .locked)
            }
            let question = "Password of \(file.path?.name ?? file.name)"
            if let value = try prompter.askHidden(
                question, whenWrong: "Wrong password. Try again.", accept: attempt)
            {
                return value
            }
        }
        throw ImportFileError(
            "did not open: wrong password, or the file is damaged. Check the password.", code: .locked)
    }

    func unlock<Value>(
        _ file: ImportFile, _ derivation: KeyDerivation, open: (_ key: [UInt8]) throws -> Value?
    ) throws -> Value {
        try unlock(file) { try open(derivation.derive($0)) }
    }

    func withProgress<Value>(_ work: () throws -> Value?) throws -> Value? {
        var value: Value?
        try tools.showProgress("Deriving the key") { value = try work() }
        return value
    }

    /// The contents of a ZIP member, with a password if it has one.
    func unpack(_ member: Archive.Member, from file: ImportFile) throws -> ImportFile {
        let bytes =
            try member.isEncrypted
            ? unlock(file) {
                try Archive.extract(
                    member, fromZIP: file.bytes, password: String(decoding: $0, as: UTF8.self))
            }
            : Archive.extract(member, fromZIP: file.bytes)
        return ImportFile(name: file.name, bytes: bytes ?? [])
    }

    /// The JSON of a format that comes zipped, or that the user has unzipped.
    func json(in file: ImportFile, zippedAs name: String) throws -> JSON {
        let inner = try file.zipMember { $0 == name }.map { try unpack($0, from: file) } ?? file
        try inner.checkStructure()
        return inner === file ? file.json : registeringForLeftovers(inner.json)
    }

    /// The PIN of an mOTP or Yandex entry whose file lacks it. Empty if nobody gives one.
    func askPIN(for label: String) -> String {
        (try? tools.prompter?.askHidden("PIN of \(label) (none to skip it)"))?.revealText() ?? ""
    }

    /// A link has no end mark, so a cut shows only as a last line that is unfinished and unlike the others.
    func warnIfTruncated(_ file: ImportFile, links: [String]) {
        guard let last = links.last, file.utf8?.last.map({ $0 > 0x20 && $0 != 0x22 }) == true,
            file.utf8?.reversed().starts(with: last.utf8.reversed()) == true
        else { return }
        let usual = ["issuer=", "algorithm=", "digits="].filter { key in
            links.dropLast().suffix(20).allSatisfy { $0.contains(key) }
        }
        guard last.hasPrefix("otpauth://"),
            links.count > 1 && !usual.allSatisfy(last.contains)
                || file.path != nil && links.count == 1 && !last.contains("&")
        else { return }
        warn(
            "\(file.name) ends in the middle of a line, and may be cut short. Check its last account's code.")
    }
}
