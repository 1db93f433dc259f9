import FobOTP
import FobText

/// Authy has no export; this is its Android preferences file.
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
        // There is no MAC, so a password is right if it gives base32. A few are tried, in case one is damaged.
        let sealed = tokens.filter(isEncrypted).prefix(3)
        let password =
            try sealed.isEmpty
            ? []
            : context.unlock(file) { password in
                try sealed.contains { try secret(of: $0, password: password) != nil } ? password : nil
            }
        return tokens.map { token in
            let digits = token["digits"].string
            if let seed = token["secretSeed"].string.nonBlank {
                return ParsedEntry(issuer: token["name"].string, name: "") {
                    try Generator(secret: Secret(hex: seed), digits: digits, period: "10")
                }.checked(against: context.fieldNames.fields(of: token))
            }
            return ParsedEntry(label: token["name"].string, issuer: token["originalIssuer"].string) {
                guard
                    let secret = try isEncrypted(token)
                        ? secret(of: token, password: password) : token["decryptedSecret"].base32Secret()
                else { throw SkipReason.damaged("The password does not open its secret.") }
                return try Generator(secret: secret, digits: digits)
            }.checked(against: context.fieldNames.fields(of: token))
        }
    }

    private static func isEncrypted(_ token: JSON) -> Bool {
        token["decryptedSecret"].string.isEmpty && token.has("encryptedSecret")
    }

    private static func secret(of token: JSON, password: [UInt8]) throws -> Secret? {
        let key = try KeyDerivation.pbkdf2(.sha1, salt: Array(token["salt"].string.utf8), iterations: 1000)
            .derive(password)
        let text = try Cipher.decryptCBC(
            token["encryptedSecret"].string.base64Bytes(), key: key, iv: [UInt8](repeating: 0, count: 16))
        return text.flatMap { try? Secret(base32: String(decoding: $0, as: UTF8.self)) }
    }
}
