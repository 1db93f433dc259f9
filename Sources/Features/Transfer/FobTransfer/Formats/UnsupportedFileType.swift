import FobLinux
import FobText

/// Recognizes the files that people try to import and Fob cannot read, so that it can say what to do with each.
enum UnsupportedFileType {
    private static let spreadsheet = ImportFileError {
        "\($0) cannot be read as it is: it is a spreadsheet; save it as CSV."
    }

    private static let signatures: [(bytes: [UInt8], error: ImportFileError)] = [
        (
            [0x03, 0xD9, 0xA2, 0x9A, 0x65, 0xFB, 0x4B, 0xB5],
            ImportFileError(remedy: .convertToKDBX) {
                "\($0) cannot be read: it is a KeePass 1 database."
            }
        ),
        (
            [0xD0, 0xCF, 0x11, 0xE0],
            ImportFileError(remedy: .saveAsCSVOrText) { "\($0) is an old or encrypted Office file." }
        ),
        (Array("%PDF-".utf8), ImportFileError(remedy: .saveAsText) { "\($0) is a PDF." }),
        (Array("{\\rtf".utf8), ImportFileError(remedy: .saveAsText) { "\($0) is a rich-text document." }),
        ([0x37, 0x7A, 0xBC, 0xAF], ImportFileError(remedy: .unpack) { "\($0) is a 7-Zip archive." }),
        (Array("Rar!\u{1A}".utf8), ImportFileError(remedy: .unpack) { "\($0) is a RAR archive." }),
        ([0x1F, 0x8B, 0x08], ImportFileError(remedy: .unpack) { "\($0) is compressed with gzip." }),
        ([0xFD] + Array("7zXZ".utf8), ImportFileError(remedy: .unpack) { "\($0) is compressed with xz." }),
        (Array("ANDROID BACKUP".utf8), ImportFileError(remedy: .unpack) { "\($0) is an Android backup." }),
        (
            Array("bplist00".utf8),
            ImportFileError(remedy: .exportInAnotherFormat) {
                "\($0) is an Apple property list, such as Tofu's export."
            }
        ),
        (Array("PWS3".utf8), ImportFileError(remedy: .exportAsCSV) { "\($0) is a Password Safe database." }),
        (
            Array("age-encryption.org/".utf8),
            ImportFileError(remedy: .decryptFirst) { "\($0) is encrypted with age." }
        ),
        (
            Array("Salted__".utf8),
            ImportFileError(remedy: .decryptFirst) { "\($0) is encrypted with OpenSSL." }
        ),
        (
            Array("AES\u{2}\0".utf8),
            ImportFileError(remedy: .decryptFirst) { "\($0) is encrypted with AES Crypt." }
        ),
    ]

    /// Returns `nil` unless the file is of a type that Fob recognizes and cannot read.
    static func error(for file: ImportFile) -> ImportFileError? {
        signatures.first { file.bytes.starts(with: $0.bytes) }?.error ?? errorByStructure(file)
            ?? errorByName(file)
    }

    private static func errorByStructure(_ file: ImportFile) -> ImportFileError? {
        if file.iconPackDefinition != nil {
            return ImportFileError {
                "\($0) is an icon pack, and holds no accounts. Import that file by itself."
            }
        }
        if file.isZIP { return errorForOfficeFile(file) }
        if file.path?.fileExtension == "1pif" {
            return ImportFileError(remedy: .exportAs1PUXOrCSV) { "\($0) is in 1Password's old format." }
        }
        if file.xml?.name == "TKNBatch" {
            return ImportFileError(remedy: .useStoken) {
                "\($0) is an RSA SecurID token, whose codes Fob cannot make."
            }
        }
        if file.androidPreferences.contains(where: { $0.name.hasSuffix("AUTHENTICATOR_DEVICE_SECRET") }) {
            return ImportFileError(remedy: .importThroughAegis) {
                "\($0) is Battle.net's preferences file."
            }
        }
        if file.json["authenticator_tokens"].items.contains(where: { $0.has("encrypted_seed") }) {
            return ImportFileError(remedy: .importDecryptedTokens) {
                "\($0) is an Authy dump that is still encrypted."
            }
        }
        return nil
    }

    private static func errorForOfficeFile(_ file: ImportFile) -> ImportFileError? {
        // An OpenDocument file starts with its MIME type, uncompressed.
        let start = String(decoding: file.bytes.prefix(100), as: UTF8.self)
        let isExcelFile = file.zipMember { $0.hasPrefix("workbook.") } != nil
        if isExcelFile || start.contains("opendocument.spreadsheet") { return spreadsheet }
        let isMicrosoftFile = file.zipMember { $0 == "[Content_Types].xml" } != nil
        guard isMicrosoftFile || start.contains("opendocument.text") else { return nil }
        return ImportFileError(remedy: .saveAsText) { "\($0) is an Office document." }
    }

    /// These files have no signature, so only their names identify them.
    private static func errorByName(_ file: ImportFile) -> ImportFileError? {
        guard let path = file.path, file.utf8 == nil else { return nil }
        if path.fileExtension == "numbers" { return spreadsheet }
        if ["otpauthdb", "otpauth"].contains(path.fileExtension) {
            return ImportFileError(remedy: .importScreenshots) {
                "\($0) is a backup of OTP Auth."
            }
        }
        if path.name == "authplus.db" {
            return ImportFileError(remedy: .importZIPExport) {
                "\($0) is Authenticator Plus's database."
            }
        }
        return nil
    }
}
