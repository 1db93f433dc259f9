import FobLinux
import FobOTP
import FobText

/// A file that the user's own `gpg` can decrypt: a pass entry, or an export of andOTP or Proton Pass.
enum OpenPGP: ImportFormat {
    static let names = ["gpg", "pass-otp"]
    static let title = "OpenPGP file"

    static func recognizes(_ file: ImportFile) -> Bool {
        if file.bytes.starts(with: "-----BEGIN PGP MESSAGE".utf8) { return true }
        guard file.utf8 == nil else { return false }
        return ["gpg", "pgp"].contains(file.path?.fileExtension) || startsWithSessionKey(file.bytes)
    }

    /// Whether the first packet is a session key, encrypted to a public key or a password (RFC 4880, section 5).
    private static func startsWithSessionKey(_ bytes: [UInt8]) -> Bool {
        guard bytes.count > 4 else { return false }
        // A packet starts with its tag, a length of one or two bytes, and its version.
        let matchesWithShortLength = [[0x84, 3], [0xC1, 3], [0x8C, 4], [0xC3, 4]].contains([
            bytes[0], bytes[2],
        ])
        let matchesWithLongLength = [0x85, 0xC1].contains(bytes[0]) && bytes[3] == 3
        return matchesWithShortLength || matchesWithLongLength
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        guard let plain = try decrypt(file.bytes) else { throw cannotDecrypt }
        context.summary.isUnencryptedExport = false
        let inner = ImportFile(name: file.name, bytes: plain)
        let title = file.path.map { String($0.name.dropLast($0.fileExtension.count + 1)) } ?? ""
        if !inner.isJSONOrXML, PassEntry.hasOTPField(plain) {
            return PassEntry.entries(in: plain, title: title, folders: [], with: context)
        }
        do {
            guard let format = inner.innerFormat else { throw ImportFileError.unknownFormat }
            return try context.read(inner, as: format)
        } catch let error as ImportFileError where error.code == .unknownImportFormat {
            throw ImportFileError(code: .unknownImportFormat, remedy: .checkItIsTheRightFile) {
                "\($0) was decrypted, but holds no format that Fob knows."
            }
        }
    }

    static let cannotDecrypt = ImportFileError(code: .importFileLocked, remedy: .checkGPG) {
        "\($0) could not be decrypted."
    }

    /// Returns `nil` if gpg cannot decrypt the bytes. gpg's own agent asks for any passphrase.
    static func decrypt(_ bytes: [UInt8]) throws -> [UInt8]? {
        guard Environment.current.has(program: "gpg") else {
            throw ImportFileError(remedy: .installGPG) { "\($0) needs gpg to decrypt it." }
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
