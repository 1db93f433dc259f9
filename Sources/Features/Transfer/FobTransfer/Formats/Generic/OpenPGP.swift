import FobLinux
import FobOTP
import FobText

/// A file that the user's own `gpg` can decrypt: a pass entry, or an export of andOTP or Proton Pass.
enum OpenPGP: ImportFormat {
    static let names = ["gpg", "pass-otp"]
    static let title = "OpenPGP file"

    static func recognizes(_ file: ImportFile) -> Bool {
        file.bytes.starts(with: "-----BEGIN PGP MESSAGE".utf8)
            || file.utf8 == nil
                && (["gpg", "pgp"].contains(file.path?.fileExtension) || startsWithSessionKey(file.bytes))
    }

    /// The first packet of a message, for a public key or a password, with its version (RFC 4880, section 5).
    private static func startsWithSessionKey(_ bytes: [UInt8]) -> Bool {
        guard bytes.count > 4 else { return false }
        return [[0x84, 3], [0xC1, 3], [0x8C, 4], [0xC3, 4]].contains([bytes[0], bytes[2]])
            || [0x85, 0xC1].contains(bytes[0]) && bytes[3] == 3
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        guard let plain = try decrypt(file.bytes) else { throw undecrypted }
        context.summary.isUnencryptedExport = false
        let inner = ImportFile(name: file.name, bytes: plain)
        let title = file.path.map { String($0.name.dropLast($0.fileExtension.count + 1)) } ?? ""
        if !inner.isJSONOrXML, PassEntry.hasCodeField(plain) {
            return PassEntry.entries(in: plain, title: title, folders: [], with: context)
        }
        do {
            guard let format = inner.innerFormat else { throw ImportFileError.unknownFormat }
            return try context.read(inner, as: format)
        } catch let problem as ImportFileError where problem == .unknownFormat {
            throw ImportFileError(
                "holds no format that Fob knows, once decrypted. Check that it is the right file.")
        }
    }

    static var undecrypted: ImportFileError {
        ImportFileError("could not be decrypted. Check that 'gpg --decrypt' can.", code: .locked)
    }

    /// `nil` if gpg cannot. Its agent does any asking.
    static func decrypt(_ bytes: [UInt8]) throws -> [UInt8]? {
        guard Environment.current.has(program: "gpg") else {
            throw ImportFileError("needs gpg to decrypt it. Install gnupg.")
        }
        let terminal = FileDescriptor.standardInput.terminalPath ?? FileDescriptor.standardError.terminalPath
        let arguments =
            ["gpg", "--quiet", "--batch", "--no-auto-key-retrieve"]
            + (terminal.map { ["--ttyname", $0] } ?? []) + ["--decrypt"]
        return try? Subprocess(arguments: arguments).output(
            input: bytes, limit: ImportFile.sizeLimit, timeout: 300
        ).revealBytes()
    }
}
