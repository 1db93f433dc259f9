import FobLinux
import FobOTP
import FobText
import FobVault

/// The JSON of Bitwarden and of its Authenticator. Their CSV is a `CSVFormat`.
enum Bitwarden: ImportFormat {
    static let names = ["bitwarden"]
    static let title = "Bitwarden"

    static func recognizes(_ file: ImportFile) -> Bool {
        let items = file.json["items"].items
        return file.json["items"].isArray && file.json.has("encrypted")
            && items.allSatisfy { !$0.has("secret") }
            || items.contains { $0["login"].has("totp") || $0["login"].has("fido2Credentials") }
            || file.json.has("encKeyValidation_DO_NOT_EDIT") || isZipped(file)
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
        context.summary.countNotImported(file.zipMemberCount(under: "attachments/"), "attached file")
        if json["encrypted"].isTrue {
            json = try context.registeringForLeftovers(decrypt(json, in: file, with: context))
        }
        let folders = json["folders"].table(from: "id", to: "name")
        let collections = json["collections"].table(from: "id", to: "name")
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
                codes: [login["totp"].string],
                builtInFields: login["totp"] == .null ? [] : context.fieldNames.fields(of: item, login),
                customFields: item["fields"].items.map {
                    NamedValue(context.fieldNames[$0["name"].string], $0["value"].string)
                },
                attachmentCount: item["attachments"].items.count
            ).entries(besides: login["fido2Credentials"].items.map(passkey), with: context)
        }
    }

    private static func passkey(_ json: JSON) -> ParsedEntry {
        ParsedEntry(passkeyFor: json["rpId"].string, user: json["userName"].string) {
            // A UUID stands for its bytes.
            let text = json["credentialId"].string
            guard
                let id = text.hasPrefix("b64.")
                    ? String(text.dropFirst(4))
                    : (try? Secret(hex: text)).flatMap({
                        $0.count == 16 ? Base64.encode($0.revealBytes()) : nil
                    }),
                let counter = UInt32(json["counter"].string.nonBlank ?? "0")
            else { throw Failure("Its credential ID or counter is damaged.") }
            var passkey = try Passkey(
                credentialID: id, rpID: json["rpId"].string, userHandle: json["userHandle"].string,
                userName: json["userName"].string, displayName: json["userDisplayName"].string,
                key: json["keyValue"].string)
            (passkey.counter, passkey.addedAt) = (
                UInt64(counter), TimeFormat.parse(json["creationDate"].string)
            )
            passkey.isDiscoverable = json["discoverable"].string.lowercased() != "false"
            return passkey
        }
    }

    private static func decrypt(_ json: JSON, in file: ImportFile, with context: ImportContext) throws -> JSON
    {
        guard json["passwordProtected"].isTrue else {
            throw ImportFileError(
                "is account-restricted, so only Bitwarden can open it. Export it again as password-protected."
            )
        }
        // The salt looks like base64, but is used as text.
        let (salt, iterations) = (Array(json["salt"].string.utf8), json["kdfIterations"].integer)
        let derivation: KeyDerivation =
            switch json["kdfType"].integer ?? 0 {
            case 0: try .pbkdf2(.sha256, salt: salt, iterations: iterations)
            case 1:
                try .argon2(
                    salt: Hash.sha256.of(salt),
                    kibibytes: json["kdfMemory"].integer.map { Int(Int32(clamping: $0)) << 10 },
                    passes: iterations, lanes: json["kdfParallelism"].integer)
            default:
                throw ImportFileError(
                    "uses a key derivation that Fob does not know. Export it as plain JSON.")
            }
        let parts = try json["data"].string.dropFirst("2.".count).split(separator: "|").map {
            try String($0).base64Bytes()
        }
        guard json["data"].string.hasPrefix("2."), parts.count == 3 else {
            throw ImportFileError.damaged("its data is not in three parts")
        }
        let plain: [UInt8] = try context.unlock(file, derivation) { key in
            func expand(_ purpose: String) throws -> [UInt8] {
                try Hash.sha256.hmac(purpose.utf8 + [1], key: key)
            }
            guard try Hash.sha256.hmac(parts[0] + parts[1], key: expand("mac")) == parts[2] else {
                return nil
            }
            return try Cipher.decryptCBC(parts[1], key: expand("enc"), iv: parts[0])
        }
        return try JSON(parsing: plain)
    }
}
