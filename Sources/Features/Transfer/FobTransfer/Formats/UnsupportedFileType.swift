import FobLinux
import FobText

/// Files that people bring and Fob cannot read, each named for what it is.
enum UnsupportedFileType {
    private static let exportAgain = "Export your codes from the app that made it."
    private static let unpack = "Unpack it, and import what is in it."
    private static let saveAsCSV = "cannot be read as it is: it is a spreadsheet; save it as CSV."
    private static let saveAsText = "Save it as plain text, or import screenshots of its QR codes."

    private static let signatures: [(start: [UInt8], problem: String)] = [
        (
            [0x03, 0xD9, 0xA2, 0x9A, 0x65, 0xFB, 0x4B, 0xB5],
            named("a KeePass 1 database", "Convert it to KDBX with KeePassXC.")
        ),
        (
            [0xD0, 0xCF, 0x11, 0xE0],
            named("an old or encrypted Office file", "Save it as CSV or plain text.")
        ),
        (Array("%PDF-".utf8), named("a PDF", saveAsText)),
        (Array("{\\rtf".utf8), named("a rich-text document", saveAsText)),
        ([0x37, 0x7A, 0xBC, 0xAF], named("a 7-Zip archive", unpack)),
        (Array("Rar!".utf8) + [0x1A], named("a RAR archive", unpack)),
        ([0x1F, 0x8B, 0x08], named("compressed with gzip", unpack)),
        ([0xFD] + Array("7zXZ".utf8), named("compressed with xz", unpack)),
        (Array("ANDROID BACKUP".utf8), named("an Android backup", unpack)),
        (Array("bplist00".utf8), named("an Apple property list, such as Tofu's export", exportAgain)),
        (Array("PWS3".utf8), named("a Password Safe database", "Export it as CSV.")),
        (Array("age-encryption.org/".utf8), named("encrypted with age", "Decrypt it into 'fob import -'.")),
        (Array("Salted__".utf8), named("encrypted with OpenSSL", "Decrypt it into 'fob import -'.")),
        (Array("AES".utf8) + [2, 0], named("encrypted with AES Crypt", "Decrypt it first.")),
    ]

    static func problem(with file: ImportFile) -> ImportFileError? {
        let problem =
            signatures.first { file.bytes.starts(with: $0.start) }?.problem ?? byStructure(file)
            ?? byName(file)
        return problem.map { ImportFileError($0) }
    }

    private static func byStructure(_ file: ImportFile) -> String? {
        if file.isZIP {
            let type = String(decoding: file.bytes.prefix(100), as: UTF8.self)
            if type.contains("opendocument.spreadsheet")
                || file.zipMember(where: { $0.hasPrefix("workbook.") }) != nil
            {
                return saveAsCSV
            }
            let isDocument =
                type.contains("opendocument.text") || file.zipMember { $0 == "[Content_Types].xml" } != nil
            return isDocument ? named("an Office document", saveAsText) : nil
        }
        if file.path?.fileExtension == "1pif" {
            return named("1Password's old export", "Export as 1PUX or CSV.")
        }
        if file.xml?.name == "TKNBatch" {
            return named("an RSA SecurID token, whose codes are of another kind", "Use stoken for it.")
        }
        if file.androidPreferences.contains(where: { $0.name.hasSuffix("AUTHENTICATOR_DEVICE_SECRET") }) {
            return named("Battle.net's preferences file", "Aegis reads it; import Aegis's export.")
        }
        if file.json["authenticator_tokens"].items.contains(where: { $0.has("encrypted_seed") }) {
            return named(
                "a dump of Authy that is still encrypted",
                "Import the decrypted_tokens.json that its tool makes from it.")
        }
        return nil
    }

    /// These are encrypted from their first byte, so only their names tell.
    private static func byName(_ file: ImportFile) -> String? {
        guard let path = file.path, file.utf8 == nil else { return nil }
        if path.fileExtension == "numbers" { return saveAsCSV }
        if ["otpauthdb", "otpauth"].contains(path.fileExtension) {
            return named(
                "a backup of OTP Auth", "Have that app show each account's QR code, and import screenshots.")
        }
        return path.name == "authplus.db"
            ? named("Authenticator Plus's database", "Use that app's ZIP export.") : nil
    }

    private static func named(_ thing: String, _ advice: String) -> String {
        "cannot be read: it is \(thing). \(advice)"
    }
}
