import FobOTP
import FobText

/// Authy's Android preferences file, since Authy has no export.
enum Authy: ImportFormat {
    static let names = ["authy"]
    static let title = "Authy"

    static func recognizes(_ file: ImportFile) -> Bool {
        file.androidPreferences.contains { $0.name.hasPrefix("com.authy") }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let lists = file.androidPreferences.filter {
            $0.name.hasPrefix("com.authy") && $0.text.trimmed.hasPrefix("[")
        }
        let tokens = try lists.flatMap { try JSON(parsing: $0.text).items }
        try ParsedEntry.checkCount(tokens.count)
        // There is no MAC, so a password is right if it gives base32. A few tokens are tried, in case one is damaged.
        let samples = tokens.filter(isEncrypted).prefix(3)
        var password: [UInt8] = []
        if !samples.isEmpty {
            password = try context.unlock(file) { password in
                try samples.contains { try decryptSecret(of: $0, password: password) != nil } ? password : nil
            }
        }
        return tokens.map {
            entry($0, password: password).checked(against: context.fieldNames.fields(of: $0))
        }
    }

    private static func entry(_ token: JSON, password: [UInt8]) -> ParsedEntry {
        let digits = token["digits"].string
        // Authy's own tokens have a hexadecimal seed, and change every 10 seconds.
        if let seed = token["secretSeed"].string.nonBlank {
            return ParsedEntry(issuer: token["name"].string, name: "") {
                try Generator(secret: Secret(hex: seed), digits: digits, period: "10")
            }
        }
        return ParsedEntry(label: token["name"].string, issuer: token["originalIssuer"].string) {
            guard isEncrypted(token) else {
                return try Generator(secret: token["decryptedSecret"].base32Secret(), digits: digits)
            }
            guard let secret = try decryptSecret(of: token, password: password) else {
                throw SkipReason.wrongPassword
            }
            return try Generator(secret: secret, digits: digits)
        }
    }

    private static func isEncrypted(_ token: JSON) -> Bool {
        token["decryptedSecret"].string.isEmpty && token.has("encryptedSecret")
    }

    private static func decryptSecret(of token: JSON, password: [UInt8]) throws -> Secret? {
        let key = try KeyDerivation.pbkdf2(.sha1, salt: Array(token["salt"].string.utf8), iterations: 1000)
            .derive(password)
        let text = try Cipher.decryptCBC(
            token["encryptedSecret"].string.base64Bytes(), key: key, iv: [UInt8](repeating: 0, count: 16))
        return text.flatMap { try? Secret(base32: String(decoding: $0, as: UTF8.self)) }
    }
}
