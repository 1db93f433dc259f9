import FobText

/// Ente Auth's encrypted export. Its plain export is a list of links, which `TextNotes` reads.
enum Ente: ImportFormat {
    static let names = ["ente"]
    static let title = "Ente Auth"

    static func recognizes(_ file: ImportFile) -> Bool {
        file.json.has("kdfParams") && file.json.has("encryptedData")
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let json = file.json
        let cost = json["kdfParams"]
        context.warnIfNewer(version: json["version"].integer, than: 1, of: "Ente")
        let derivation = try KeyDerivation.argon2(
            salt: cost["salt"].string.base64Bytes(), kibibytes: cost["memLimit"].integer.map { $0 >> 10 },
            passes: cost["opsLimit"].integer, lanes: 1)
        let sealed = try json["encryptedData"].string.base64Bytes()
        let header = try json["encryptionNonce"].string.base64Bytes()
        let plain = try context.unlock(file, derivation) {
            Cipher.openSecretStream(sealed, key: $0, header: header)
        }
        return try TextNotes.read(ImportFile(name: file.name, bytes: plain), with: context)
    }
}
