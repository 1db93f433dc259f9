import FobOTP
import FobText

/// The Authenticator browser extension. Its text backup is a list of links.
enum AuthenticatorExtension: ImportFormat {
    static let names = ["authenticator-extension"]
    static let title = "Authenticator extension"

    /// A backup gives a type by its name, or by its position in this list, from 1.
    private static let types = ["totp", "hotp", "battle", "steam", "hex", "hhex"]
    private static let algorithms = ["1": "SHA1", "2": "SHA256", "3": "SHA512"]
    private static let secretPrefixes = ["blz-": "battle", "bliz-": "battle", "stm-": "steam"]

    static func recognizes(_ file: ImportFile) -> Bool {
        file.json.members.contains { member in
            (member.value["hash"].string == member.key && member.value.has("secret"))
                || ["OTPStorage", "EncOTPStorage"].contains(member.value["dataType"].string)
        }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let items = file.json.members.map(\.value).filter {
            $0.has("secret") || $0["dataType"].string == "EncOTPStorage"
        }
        try ParsedEntry.checkCount(items.count)
        // A password is tried on a few items, in case one is damaged.
        let samples = items.filter(isEncrypted).prefix(3)
        var passphrases: [[UInt8]] = []
        if !samples.isEmpty {
            passphrases = try context.unlock(file) { password in
                let passphrases = try Self.passphrases(of: file.json, password: password)
                return samples.contains { decryptItem($0, with: passphrases) != nil } ? passphrases : nil
            }
        }
        return items.map { item in
            guard let entry = isEncrypted(item) ? decryptItem(item, with: passphrases) : item else {
                return ParsedEntry(
                    skipping: item["issuer"].string, name: item["account"].string, because: .wrongPassword)
            }
            return parse(entry, with: context).with(
                isFavorite: entry["pinned"].isTrue, sortIndex: entry["index"].integer)
        }
    }

    private static func parse(_ entry: JSON, with context: ImportContext) -> ParsedEntry {
        var secret = entry["secret"].string
        var type =
            entry["type"].integer.flatMap { (1...types.count).contains($0) ? types[$0 - 1] : nil }
            ?? entry["type"].string
        if let (prefix, implied) = secretPrefixes.first(where: { secret.hasPrefix($0.key) }) {
            secret = String(secret.dropFirst(prefix.count))
            type = implied
        }
        let algorithm = algorithms[entry["algorithm"].string] ?? entry["algorithm"].string
        var fields = context.fieldNames.fields(of: entry, except: ["type", "algorithm"])
        fields.append(NamedValue("algorithm", algorithm))
        switch type {
        case "battle":
            // Battle.net's codes always have 8 digits, whatever the entry says.
            fields.removeAll { $0.name.text == "digits" }
            fields += [NamedValue("type", "totp"), NamedValue("digits", "8")]
        case "hex", "hhex":
            fields += [NamedValue("type", type == "hex" ? "totp" : "hotp"), NamedValue("encoding", "hex")]
        default: fields.append(NamedValue("type", type))
        }
        return ParsedEntry(
            issuer: entry["issuer"].string, name: entry["account"].string, secret: secret, fields: fields)
    }

    private static func isEncrypted(_ item: JSON) -> Bool {
        item["dataType"].string == "EncOTPStorage" || item["encrypted"].isTrue
    }

    /// The passphrases to try. Versions of the extension use the password's Argon2 hash, a random key, or the password.
    private static func passphrases(of json: JSON, password: [UInt8]) throws -> [[UInt8]] {
        let hashes = try json.members.filter { $0.value["dataType"].string == "Key" }.prefix(4).map { key in
            let derivation = try KeyDerivation.argon2(
                salt: Array(key.value["salt"].string.utf8), kibibytes: 19_456, passes: 2, lanes: 1)
            return try Base64.encode(derivation.derive(password)).utf8.filter { $0 != UInt8(ascii: "=") }
        }
        let random = decrypt(json["key"]["enc"], with: password).map { Array(RadixCodec.hex.encode($0).utf8) }
        return hashes + [random, password].compactMap(\.self)
    }

    /// There is no MAC, so a passphrase is right if it gives JSON, or text that could be a secret.
    private static func decryptItem(_ item: JSON, with passphrases: [[UInt8]]) -> JSON? {
        for passphrase in passphrases {
            if let plain = decrypt(item["data"], with: passphrase), let json = try? JSON(parsing: plain),
                json.has("secret")
            {
                return item.merging(json)
            }
            let secret = String(decoding: decrypt(item["secret"], with: passphrase) ?? [], as: UTF8.self)
            if secret.utf8.count >= 8, secret.isAlphanumeric(or: "-= ") {
                return item.adding(["secret": secret])
            }
        }
        return nil
    }

    private static func decrypt(_ value: JSON, with passphrase: [UInt8]) -> [UInt8]? {
        Base64.decode(value.string).flatMap { Cipher.decryptSalted($0, passphrase: passphrase) }
    }
}
