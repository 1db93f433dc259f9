import FobOTP
import FobText

/// Nextcloud's OTP Manager.
enum Nextcloud: ImportFormat {
    static let names = ["nextcloud"]
    static let title = "Nextcloud OTP Manager"

    private static let algorithms = ["0": "SHA1", "1": "SHA256", "2": "SHA512"]

    static func recognizes(_ file: ImportFile) -> Bool {
        file.json["accounts"].items.contains { account in
            ["secret", "name", "issuer", "digits", "type", "period", "algorithm"].allSatisfy(account.has)
                && (algorithms[account["algorithm"].string] != nil || file.json.has("iv"))
        }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let accounts = try file.json.list("accounts")
        let readSecret = try secretReader(for: accounts, in: file, with: context)
        return accounts.map { account in
            let issuer = account["issuer"].string
            let name = account["name"].string
            guard let secret = readSecret(account) else {
                return ParsedEntry(skipping: issuer, name: name, because: .wrongPassword)
            }
            var fields = context.fieldNames.fields(of: account, except: ["algorithm"])
            fields.append(
                NamedValue(
                    "algorithm", algorithms[account["algorithm"].string] ?? account["algorithm"].string))
            return ParsedEntry(issuer: issuer, name: name, secret: secret, fields: fields)
                .with(sortIndex: account["position"].integer, isTrashed: account["deletedAt"] != .null)
        }
    }

    /// Returns a function that gives an account's secret. It gets the password first if the file is encrypted.
    private static func secretReader(for accounts: [JSON], in file: ImportFile, with context: ImportContext)
        throws -> (JSON) -> String?
    {
        guard let iv = try file.json["iv"].string.nonBlank?.hexBytes() else { return { $0["secret"].string } }
        // There is no MAC, so a password is right if it gives base32. A few accounts are tried, in case one is damaged.
        let key = try context.unlock(file) { password -> [UInt8]? in
            let key = try Hash.sha256.of(password)
            return accounts.prefix(3).contains { decrypt($0, key: key, iv: iv) != nil } ? key : nil
        }
        return { decrypt($0, key: key, iv: iv) }
    }

    private static func decrypt(_ account: JSON, key: [UInt8], iv: [UInt8]) -> String? {
        let plain = Base64.decode(account["secret"].string).flatMap {
            Cipher.decryptCBC($0, key: key, iv: iv)
        }
        let text = String(decoding: plain ?? [], as: UTF8.self)
        guard let secret = try? Secret(base32: text), !secret.isEmpty else { return nil }
        return text
    }
}
