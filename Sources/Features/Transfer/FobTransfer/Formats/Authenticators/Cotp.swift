import FobText

/// cotp's export, and its own encrypted database.
enum Cotp: ImportFormat {
    static let names = ["cotp"]
    static let title = "cotp"

    static func recognizes(_ file: ImportFile) -> Bool {
        isEncrypted(file.json)
            || file.json.has("version")
                && file.json["elements"].items.contains { $0.has("secret") && $0.has("label") }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let json =
            try isEncrypted(file.json)
            ? context.registeringForLeftovers(decrypt(file, with: context)) : file.json
        // Early versions of cotp stored only the list.
        return try (json.isArray ? json.items : json.list("elements")).map { entry in
            ParsedEntry(
                issuer: entry["issuer"].string, name: entry["label"].string, secret: entry["secret"].string,
                fields: context.fieldNames.fields(of: entry))
        }
    }

    private static func isEncrypted(_ json: JSON) -> Bool {
        Set(json.members.map(\.key)) == ["version", "nonce", "salt", "cipher"]
    }

    private static func decrypt(_ file: ImportFile, with context: ImportContext) throws -> JSON {
        let derivation = try KeyDerivation.argon2(
            salt: file.json["salt"].string.base64Bytes(), kibibytes: 32_768, passes: 4, lanes: 4)
        let sealed = try file.json["cipher"].string.base64Bytes()
        let nonce = try file.json["nonce"].string.base64Bytes()
        return try JSON(
            parsing: context.unlock(file, derivation) { Cipher.openXChaCha(sealed, key: $0, nonce: nonce) })
    }
}
