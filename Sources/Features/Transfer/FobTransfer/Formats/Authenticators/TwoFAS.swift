import FobOTP
import FobText

/// 2FAS's backup, plain or encrypted.
enum TwoFAS: ImportFormat {
    static let names = ["2fas"]
    static let title = "2FAS"

    /// This field keeps the link that an account was scanned from, and is not updated when the account is edited.
    static let ignoredFields: Set = ["link"]

    static func recognizes(_ file: ImportFile) -> Bool {
        if file.json.has("servicesEncrypted") { return true }
        let services = file.json["services"]
        return services.isArray
            && (file.json.has("schemaVersion") || services.items.contains { $0["otp"].has("account") })
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let json = file.json
        context.warnIfNewer(version: json["schemaVersion"].integer, than: 4, of: "2FAS")
        // An encrypted file has `services` too, but empty.
        let services =
            try json["servicesEncrypted"].string.nonBlank.map { try decrypt($0, in: file, with: context) }
            ?? json["services"]
        let groups = json["groups"].dictionary(from: "id", to: "name")
        return services.items.map { service in
            let otp = service["otp"]
            return ParsedEntry(
                issuer: service["name"].string.nonBlank ?? otp["issuer"].string, name: otp["account"].string
            ) {
                try Generator(
                    type: otp["tokenType"].string, secret: service["secret"].base32Secret(),
                    algorithm: otp["algorithm"].string,
                    digits: otp["digits"].string, period: otp["period"].string, counter: otp["counter"].string
                )
            }.checked(against: context.fieldNames.fields(of: service, otp)).with(
                tags: [groups[service["groupId"].string] ?? ""],
                sortIndex: service["order"]["position"].integer)
        }
    }

    private static func decrypt(_ text: String, in file: ImportFile, with context: ImportContext) throws
        -> JSON
    {
        let parts = try text.split(separator: ":").map { try String($0).base64Bytes() }
        guard parts.count >= 3 else { throw ImportFileError.truncated }
        let sealed = parts[0]
        let salt = parts[1]
        let nonce = parts[2]
        let plain = try context.unlock(file, .pbkdf2(.sha256, salt: salt, iterations: 10_000)) {
            Cipher.openGCM(sealed, key: $0, nonce: nonce)
        }
        return try context.registeringForLeftovers(JSON(parsing: plain))
    }
}
