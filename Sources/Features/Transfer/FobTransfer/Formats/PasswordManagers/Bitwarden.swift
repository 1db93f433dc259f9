import FobLinux
import FobOTP
import FobText
import FobVault

/// The JSON of Bitwarden and of its Authenticator. Their CSV is read by `CSVFormat`.
enum Bitwarden: ImportFormat {
    static let names = ["bitwarden"]
    static let title = "Bitwarden"

    static func recognizes(_ file: ImportFile) -> Bool {
        let json = file.json
        let items = json["items"].items
        if json.has("encKeyValidation_DO_NOT_EDIT") { return true }
        if json["items"].isArray, json.has("encrypted"), items.allSatisfy({ !$0.has("secret") }) {
            return true
        }
        return items.contains { $0["login"].has("totp") || $0["login"].has("fido2Credentials") }
            || isZipped(file)
    }

    private static func isZipped(_ file: ImportFile) -> Bool {
        guard let member = file.zipMember(where: { $0 == "data.json" }), member.name == "data.json",
            !member.isEncrypted,
            let bytes = try? Archive.extract(member, fromZIP: file.bytes)
        else { return false }
        let inner = ImportFile(name: file.name, bytes: bytes)
        return !inner.isZIP && recognizes(inner)
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        var json = try context.json(in: file, zippedAs: "data.json")
        context.summary.countNotImported(file.zipMemberCount(under: "attachments/"), .attachment)
        if json["encrypted"].isTrue {
            json = try context.registeringForLeftovers(decrypt(json, in: file, with: context))
        }
        let folders = json["folders"].dictionary(from: "id", to: "name")
        let collections = json["collections"].dictionary(from: "id", to: "name")
        let items = try json.list("items")
        try ParsedEntry.checkCount(items.flatMap { $0["login"]["fido2Credentials"].items }.count)
        return items.flatMap { item in
            let login = item["login"]
            if !login["password"].string.isEmpty { context.summary.hasPasswords = true }
            return PasswordManagerItem(
                title: item["name"].string, user: login["username"].string, note: item["notes"].string,
                tags: [folders[item["folderId"].string] ?? ""]
                    + item["collectionIds"].items.compactMap { collections[$0.string] },
                isFavorite: item["favorite"].isTrue, isTrashed: item["deletedDate"] != .null,
                urls: login["uris"].items.map(url),
                otpValues: [login["totp"].string],
                builtInFields: login["totp"] == .null ? [] : context.fieldNames.fields(of: item, login),
                customFields: item["fields"].items.map {
                    NamedValue(context.fieldNames[$0["name"].string], $0["value"].string)
                },
                attachmentCount: item["attachments"].items.count
            ).entries(besides: login["fido2Credentials"].items.map(passkey), with: context)
        }
    }

    /// Returns `nil` for a regular expression, or a URL that is set never to match. Neither is a site.
    private static func url(_ json: JSON) -> String? {
        let regularExpression = 4
        let never = 5
        return [regularExpression, never].contains(json["match"].integer) ? nil : json["uri"].string
    }

    private static func passkey(_ json: JSON) -> ParsedEntry {
        ParsedEntry(passkeyFor: json["rpId"].string, user: json["userName"].string) {
            guard let id = base64CredentialID(json["credentialId"].string),
                let counter = UInt32(json["counter"].string.nonBlank ?? "0")
            else { throw Failure("Its credential ID or counter is damaged.") }
            var passkey = try Passkey(
                credentialID: id, rpID: json["rpId"].string, userHandle: json["userHandle"].string,
                userName: json["userName"].string, displayName: json["userDisplayName"].string,
                key: json["keyValue"].string)
            passkey.counter = UInt64(counter)
            passkey.addedAt = TimeFormat.parse(json["creationDate"].string)
            passkey.isDiscoverable = json["discoverable"].string.lowercased() != "false"
            return passkey
        }
    }

    /// Bitwarden writes a credential ID as `b64.` and base64, or as a UUID that stands for its 16 bytes.
    private static func base64CredentialID(_ text: String) -> String? {
        if text.hasPrefix("b64.") { return String(text.dropFirst("b64.".count)) }
        guard let bytes = try? text.hexBytes(), bytes.count == 16 else { return nil }
        return Base64.encode(bytes)
    }

    private static func decrypt(_ json: JSON, in file: ImportFile, with context: ImportContext) throws -> JSON
    {
        guard json["passwordProtected"].isTrue else {
            throw ImportFileError(remedy: .exportAsPasswordProtected) {
                "\($0) is account-restricted, so only Bitwarden can open it."
            }
        }
        // The salt looks like base64, but is used as text.
        let salt = Array(json["salt"].string.utf8)
        let iterations = json["kdfIterations"].integer
        let derivation: KeyDerivation =
            switch json["kdfType"].integer ?? 0 {
            case 0: try .pbkdf2(.sha256, salt: salt, iterations: iterations)
            case 1:
                try .argon2(
                    salt: Hash.sha256.of(salt),
                    kibibytes: json["kdfMemory"].integer.map { Int(Int32(clamping: $0)) << 10 },
                    passes: iterations, lanes: json["kdfParallelism"].integer)
            default:
                throw ImportFileError(remedy: .exportAsPlainJSON) {
                    "\($0) uses a key derivation that Fob does not know."
                }
            }
        let parts = try json["data"].string.dropFirst("2.".count).split(separator: "|").map {
            try String($0).base64Bytes()
        }
        guard json["data"].string.hasPrefix("2."), parts.count == 3 else {
            throw ImportFileError.damaged("Its data is not in three parts.")
        }
        let iv = parts[0]
        let ciphertext = parts[1]
        let mac = parts[2]
        let plain: [UInt8] = try context.unlock(file, derivation) { key in
            /// This is HKDF-Expand for one block.
            func subkey(_ purpose: String) throws -> [UInt8] {
                try Hash.sha256.hmac(purpose.utf8 + [1], key: key)
            }
            let isRightKey = try Hash.sha256.hmac(iv + ciphertext, key: subkey("mac")) == mac
            guard isRightKey else { return nil }
            return try Cipher.decryptCBC(ciphertext, key: subkey("enc"), iv: iv)
        }
        return try JSON(parsing: plain)
    }
}
