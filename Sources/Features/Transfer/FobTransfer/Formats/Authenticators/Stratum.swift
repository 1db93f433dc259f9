import FobOTP
import FobText

/// Stratum, formerly Authenticator Pro.
enum Stratum: ImportFormat {
    static let names = ["stratum"]
    static let title = "Stratum"

    private static let signature = "AUTHENTICATORPRO".utf8
    private static let legacySignature = "AuthenticatorPro".utf8
    private static let types = ["1": "hotp", "2": "totp", "3": "motp", "4": "steam", "5": "yandex"]
    private static let algorithms = ["0": "SHA1", "1": "SHA256", "2": "SHA512"]

    static func recognizes(_ file: ImportFile) -> Bool {
        let entries = file.json["Authenticators"]
        // Stratum capitalizes its keys, so a list with "secret" in lowercase is another app's.
        return isEncrypted(file) || (entries.isArray && entries.items.allSatisfy { !$0.has("secret") })
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let json =
            try isEncrypted(file) ? context.registeringForLeftovers(decrypt(file, with: context)) : file.json
        let categories = json["Categories"].dictionary(from: "Id", to: "Name")
        let memberships = Dictionary(grouping: json["AuthenticatorCategories"].items) {
            $0["AuthenticatorSecret"].string
        }
        let icons = json["CustomIcons"].dictionary(from: "Id", to: "Data").compactMapValues(Base64.decode)
        return try json.list("Authenticators").map { entry in
            let type = entry["Type"].string
            let algorithm = entry["Algorithm"].string
            let secret = entry["Secret"]
            return ParsedEntry(issuer: entry["Issuer"].string, name: entry["Username"].string) {
                try Generator(
                    type: types[type] ?? type,
                    secret: types[type] == "motp" ? Secret(motpText: secret.string) : secret.base32Secret(),
                    algorithm: algorithms[algorithm] ?? algorithm, digits: entry["Digits"].string,
                    period: entry["Period"].string,
                    counter: entry["Counter"].string, pin: entry["Pin"].string)
            }.checked(against: context.fieldNames.fields(of: entry)).with(
                tags: (memberships[secret.string] ?? []).prefix(200).compactMap {
                    categories[$0["CategoryId"].string]
                },
                // The name of a custom icon is "@" and its ID.
                icon: icons[String(entry["Icon"].string.dropFirst())], sortIndex: entry["Ranking"].integer)
        }
    }

    private static func isEncrypted(_ file: ImportFile) -> Bool {
        file.bytes.starts(with: signature) || file.bytes.starts(with: legacySignature)
    }

    private static func decrypt(_ file: ImportFile, with context: ImportContext) throws -> JSON {
        var reader = BinaryReader(file.bytes.dropFirst(signature.count))
        if file.bytes.starts(with: signature) {
            let derivation = try KeyDerivation.argon2(
                salt: reader.take(16), kibibytes: 65_536, passes: 3, lanes: 4)
            let plain = try context.unlock(file, derivation) {
                Cipher.openGCM(nonceFirst: reader.rest, key: $0)
            }
            return try JSON(parsing: plain)
        }
        let salt = try reader.take(20)
        let iv = try reader.take(16)
        return try context.unlock(file, .pbkdf2(.sha1, salt: salt, iterations: 64_000)) {
            Cipher.decryptCBC(Array(reader.rest), key: $0, iv: iv).flatMap { try? JSON(parsing: $0) }
        }
    }
}
