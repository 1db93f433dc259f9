import FobLinux
import FobOTP
import FobText

/// BinaryBoot's TOTP Authenticator: its backup, or its Android preferences file.
enum TOTPAuthenticator: SignaturelessFormat {
    static let names = ["totp-authenticator"]
    static let title = "TOTP Authenticator"

    private static let defaultPassword = Array("TotpAuthenticator".utf8)

    static func recognizes(_ file: ImportFile) -> Bool {
        if list(in: file) != nil { return true }
        guard couldBeEncrypted(file) else { return false }
        return file.path?.fileExtension == "encrypt" || (try? decrypt(file, password: defaultPassword)) != nil
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        var plain = file
        if list(in: file) == nil {
            let bytes =
                try decrypt(file, password: defaultPassword)
                ?? context.unlock(file) { try decrypt(file, password: $0) }
            plain = ImportFile(name: file.name, bytes: bytes)
        }
        let entries = try context.registeringForLeftovers(JSON(parsing: list(in: plain) ?? "[]")).items
        return entries.map { entry in
            ParsedEntry(
                issuer: entry["issuer"].string, name: entry["name"].string, secret: entry["key"].string,
                fields: context.fieldNames.fields(of: entry)
            ).with(isFavorite: entry["isFavorite"].isTrue)
        }
    }

    static func couldBeEncrypted(_ file: ImportFile) -> Bool {
        // Lines of base32 are base64 too, but they do not mix uppercase and lowercase.
        guard let start = file.utf8?.prefix(64), start.contains(where: \.isLowercase),
            start.contains(where: \.isUppercase),
            !start.contains(.space), let sealed = sealed(in: file)
        else { return false }
        return sealed.count >= 48 && sealed.count % 16 == 0
    }

    static func decrypt(_ file: ImportFile, password: [UInt8]) throws -> [UInt8]? {
        let plain = try Cipher.decryptCBC(
            sealed(in: file) ?? [], key: Hash.sha256.of(password), iv: Array(repeating: 0, count: 16))
        // There is no MAC, so a password is right if it gives JSON.
        guard let plain, (try? JSON(parsing: plain)) != nil else { return nil }
        return plain
    }

    private static func sealed(in file: ImportFile) -> [UInt8]? {
        Base64.decode(String(decoding: file.utf8 ?? [], as: UTF8.self))
    }

    /// The JSON text that lists the accounts. In a backup, that text is the key of an object's first member.
    private static func list(in file: ImportFile) -> String? {
        file.androidPreferences.first { $0.name == "STATIC_TOTP_CODES_LIST" }?.text
            ?? file.json.members.first.flatMap { $0.key.hasPrefix("[{") || $0.key == "[]" ? $0.key : nil }
    }
}
