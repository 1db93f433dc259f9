import FobText

/// Proton Authenticator's JSON, plain or encrypted.
enum ProtonAuthenticator: ImportFormat {
    static let names = ["proton-authenticator"]
    static let title = "Proton Authenticator"

    static func recognizes(_ file: ImportFile) -> Bool {
        let json = file.json
        let isEmptyExport = json["entries"] == .array([]) && json.members.count == 2 && json.has("version")
        return isEncrypted(json) || isEmptyExport
            || json["entries"].items.contains { $0["content"].has("uri") }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        var json = file.json
        context.warnIfNewer(version: json["version"].integer, than: 1, of: "Proton Authenticator")
        if isEncrypted(json) {
            let derivation = try KeyDerivation.argon2(
                salt: json["salt"].string.base64Bytes(), kibibytes: 19_456, passes: 2, lanes: 1)
            let sealed = try json["content"].string.base64Bytes()
            let additionalData = Array("proton.authenticator.export.v1".utf8)
            let plain = try context.unlock(file, derivation) {
                Cipher.openGCM(nonceFirst: sealed[...], key: $0, additionalData: additionalData)
            }
            json = try context.registeringForLeftovers(JSON(parsing: plain))
        }
        return try json.list("entries").map { entry in
            OTPLink.entry(
                inField: entry["content"]["uri"].string, title: "", user: entry["content"]["name"].string,
                with: context
            )
            .checked(against: context.fieldNames.fields(of: entry, entry["content"])).with(
                note: entry["note"].string)
        }
    }

    private static func isEncrypted(_ json: JSON) -> Bool {
        json.has("version") && json.has("salt") && json.has("content")
    }
}
