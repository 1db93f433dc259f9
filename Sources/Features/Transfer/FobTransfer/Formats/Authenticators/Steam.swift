import FobLinux
import FobOTP
import FobText
import FobUnicode

/// A `.maFile`, or the Steam app's own JSON. Their other fields are login credentials, which are not imported.
enum Steam: ImportFormat {
    static let names = ["steam"]
    static let title = "Steam"
    /// A desktop authenticator depends on this file, and needs it for trades too.
    static let isExport = false
    static let ignoredFields: Set = ["uri", "identitysecret", "secret1", "session"]
    static let manifestName = "manifest.json"

    static func recognizes(_ file: ImportFile) -> Bool {
        file.json.has("shared_secret")
            || file.json["accounts"].members.contains { $0.value.has("shared_secret") } || isEncrypted(file)
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let json = try file.json == .null ? decrypt(file, with: context) : file.json
        let accounts = json.has("shared_secret") ? [json] : json["accounts"].members.map(\.value)
        return accounts.map { account in
            ParsedEntry(issuer: "Steam", name: account["account_name"].string) {
                guard let secret = Base64.decode(account["shared_secret"].string) else {
                    throw OTPError.invalidSecret("It is not base64.")
                }
                return try .steam(secret: Secret(secret))
            }
        }
    }

    private static func isEncrypted(_ file: ImportFile) -> Bool {
        guard file.path?.fileExtension == "mafile" || manifestEntry(for: file) != nil,
            let sealed = sealedContents(of: file)
        else { return false }
        return !sealed.isEmpty
    }

    private static func sealedContents(of file: ImportFile) -> [UInt8]? {
        file.utf8.flatMap { Base64.decode(String(decoding: $0, as: UTF8.self)) }
    }

    /// The file's salt and IV are in the manifest beside it.
    private static func manifestEntry(for file: ImportFile) -> JSON? {
        guard let path = file.path, let status = (path.parent / manifestName).status, status.isFile,
            let manifest = try? ImportFile(path: path.parent / manifestName)
        else { return nil }
        let entries = manifest.json["entries"].items.filter { $0["encryption_iv"] != .null }
        return entries.first { $0["filename"].string == path.name }
            ?? (entries.count == 1 ? entries.first : nil)
    }

    private static func decrypt(_ file: ImportFile, with context: ImportContext) throws -> JSON {
        guard let entry = manifestEntry(for: file), let sealed = sealedContents(of: file) else {
            throw ImportFileError(remedy: .addSteamManifest) {
                "\($0) is an encrypted Steam file."
            }
        }
        let salt = try entry["encryption_salt"].string.base64Bytes()
        let iv = try entry["encryption_iv"].string.base64Bytes()
        return try context.unlock(file, .pbkdf2(.sha1, salt: salt, iterations: 50_000)) {
            Cipher.decryptCBC(sealed, key: $0, iv: iv).flatMap {
                try? JSON(parsing: TextFile.utf8(Secret($0)).revealBytes())
            }
        }
    }
}
