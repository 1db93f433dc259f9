import FobLinux
import FobOTP
import FobText
import FobVault

/// The FIDO Alliance's Credential Exchange Format 1.0. Only its passkeys and one-time codes are taken.
enum CredentialExchange: ImportFormat {
    static let names = ["cxf"]
    static let title = "Credential Exchange"
    static let prfAlgorithm = "hmac-sha256"

    static func recognizes(_ file: ImportFile) -> Bool {
        file.json.has("exporterRpId")
            || accounts(in: file.json).contains { $0["items"].items.contains { $0.has("credentials") } }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        context.warnIfNewer(
            version: file.json["version"]["major"].integer, than: 1, of: "Credential Exchange")
        let items = try accounts(in: file.json).flatMap { try $0.list("items") }
        // Checking a key is slow.
        try ParsedEntry.checkCount(
            items.flatMap { $0["credentials"].items }.count { $0["type"].string == "passkey" })
        return items.flatMap { item in
            let credentials = Dictionary(grouping: item["credentials"].items) { $0["type"].string }
            if credentials["basic-auth"] != nil { context.summary.hasPasswords = true }
            if credentials["totp"] != nil || credentials["passkey"] != nil {
                context.summary.countNotImported(
                    (credentials["custom-fields"] ?? []).flatMap { $0["fields"].items }.count, "custom field")
                context.summary.countNotImported(credentials["file"]?.count ?? 0, "attachment")
            }
            let note = (credentials["note"] ?? []).map { $0["content"]["value"].string }.joined(
                separator: "\n\n")
            return (credentials["totp"] ?? []).map {
                account($0, title: item["title"].string).checked(against: context.fieldNames.fields(of: $0))
                    .with(
                        note: note, tags: item["tags"].items.map(\.string),
                        isFavorite: item["favorite"].isTrue)
            }
                + (credentials["passkey"] ?? []).map {
                    passkey($0, addedAt: UnixTime(item["creationAt"].string), with: context)
                }
        }
    }

    /// Some apps write one account without the header.
    private static func accounts(in json: JSON) -> [JSON] {
        json["accounts"].isArray ? json["accounts"].items : [json]
    }

    private static func account(_ json: JSON, title: String) -> ParsedEntry {
        ParsedEntry(issuer: json.has("issuer") ? json["issuer"].string : title, name: json["username"].string)
        {
            try json["algorithm"].string == "steam"
                ? .steam(secret: json["secret"].base32Secret())
                : Generator(
                    secret: json["secret"].base32Secret(), algorithm: json["algorithm"].string,
                    digits: json["digits"].string, period: json["period"].string)
        }
    }

    private static func passkey(_ json: JSON, addedAt: UnixTime?, with context: ImportContext) -> ParsedEntry
    {
        let (extensions, prf) = (json["fido2Extensions"], json["fido2Extensions"]["hmacCredentials"])
        return ParsedEntry(passkeyFor: json["rpId"].string, user: json["username"].string) {
            var passkey = try Passkey(
                credentialID: json["credentialId"].string, rpID: json["rpId"].string,
                userHandle: json["userHandle"].string, userName: json["username"].string,
                displayName: json["userDisplayName"].string, key: json["key"].string)
            passkey.addedAt = addedAt
            if prf != .null {
                let secrets = ["credWithUV", "credWithoutUV"].compactMap {
                    Base64.decode(prf[$0].string).map(Secret.init)
                }
                guard prf["algorithm"].string == prfAlgorithm, secrets.count == 2, !secrets[0].isEmpty,
                    secrets.allSatisfy({ $0.count <= 1024 })
                else {
                    throw Failure("Its PRF secret is damaged, or of a kind that Fob does not know.")
                }
                (passkey.prfSecret, passkey.unverifiedPRFSecret) = (
                    secrets[0], secrets[1].isEmpty ? nil : secrets[1]
                )
            }
            if extensions["credBlob"] != .null || extensions["largeBlob"] != .null {
                context.summary.countNotImported(1, "passkey's stored blob")
                context.warn(
                    "The passkey for \(passkey.label) comes without the data that its site stored beside it.")
            }
            return passkey
        }
    }
}
