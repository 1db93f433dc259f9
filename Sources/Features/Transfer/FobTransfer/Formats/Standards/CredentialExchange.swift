import FobLinux
import FobOTP
import FobText
import FobVault

/// The FIDO Alliance's Credential Exchange Format 1.0. Only its passkeys and one-time codes are imported.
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
        // Checking a private key is slow, so the passkeys are counted first.
        let passkeyCount = items.flatMap { $0["credentials"].items }.count { $0["type"].string == "passkey" }
        try ParsedEntry.checkCount(passkeyCount)
        return items.flatMap { entries(in: $0, with: context) }
    }

    private static func entries(in item: JSON, with context: ImportContext) -> [ParsedEntry] {
        let credentialsByType = Dictionary(grouping: item["credentials"].items) { $0["type"].string }
        func credentials(_ type: String) -> [JSON] { credentialsByType[type] ?? [] }

        if !credentials("basic-auth").isEmpty { context.summary.hasPasswords = true }
        guard !credentials("totp").isEmpty || !credentials("passkey").isEmpty else { return [] }
        let customFields = credentials("custom-fields").flatMap { $0["fields"].items }.map {
            NamedValue(context.fieldNames[$0["label"].string], $0["value"].string)
        }
        // A passkey has its own site, and no place for backup codes.
        let hasAccount = !credentials("totp").isEmpty
        let sites = hasAccount ? context.sites(in: item["scope"]["urls"].items.map(\.string)) : []
        let (codes, otherFields) = hasAccount ? context.backupCodes(in: customFields) : ([], customFields)
        context.summary.countNotImported(otherFields.count, .customField)
        context.summary.countNotImported(credentials("file").count, .attachment)

        let note = credentials("note").map { $0["content"]["value"].string }.joined(separator: "\n\n")
        let accounts = credentials("totp").map { credential in
            account(credential, title: item["title"].string)
                .checked(against: context.fieldNames.fields(of: credential))
                .with(note: note, tags: item["tags"].items.map(\.string), isFavorite: item["favorite"].isTrue)
                .adding(sites: sites, backupCodes: codes)
        }
        let passkeys = credentials("passkey").map {
            passkey($0, addedAt: UnixTime(item["creationAt"].string), with: context)
        }
        return accounts + passkeys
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
        let extensions = json["fido2Extensions"]
        return ParsedEntry(passkeyFor: json["rpId"].string, user: json["username"].string) {
            var passkey = try Passkey(
                credentialID: json["credentialId"].string, rpID: json["rpId"].string,
                userHandle: json["userHandle"].string, userName: json["username"].string,
                displayName: json["userDisplayName"].string, key: json["key"].string)
            passkey.addedAt = addedAt
            if extensions["hmacCredentials"] != .null {
                try readPRFSecrets(extensions["hmacCredentials"], into: &passkey)
            }
            passkey.credentialBlob = credentialBlob(extensions["credBlob"])
            passkey.largeBlob = largeBlob(extensions["largeBlob"])
            let losesCredentialBlob = extensions["credBlob"] != .null && passkey.credentialBlob == nil
            let losesLargeBlob = extensions["largeBlob"] != .null && passkey.largeBlob == nil
            if losesCredentialBlob || losesLargeBlob {
                context.summary.countNotImported(1, .passkeyBlob)
                context.warn(
                    "The passkey for \(passkey.label) is imported without the data that its site stored with it."
                )
            }
            return passkey
        }
    }

    private static func credentialBlob(_ json: JSON) -> Secret? {
        guard case .string(let text) = json, let bytes = Base64.decode(text),
            bytes.count <= Passkey.credentialBlobLimit
        else { return nil }
        return Secret(bytes)
    }

    private static func largeBlob(_ json: JSON) -> Secret? {
        guard let compressed = Base64.decode(json["data"].string), !compressed.isEmpty,
            let bytes = Deflate.decompress(compressed, limit: Passkey.largeBlobLimit),
            String(bytes.count) == json["uncompressedSize"].string
        else { return nil }
        return Secret(bytes)
    }

    private static func readPRFSecrets(_ json: JSON, into passkey: inout Passkey) throws {
        guard json["algorithm"].string == prfAlgorithm,
            let verified = Base64.decode(json["credWithUV"].string), (1...1024).contains(verified.count),
            let unverified = Base64.decode(json["credWithoutUV"].string), unverified.count <= 1024
        else { throw Failure("Its PRF secret is damaged, or of a kind that Fob does not know.") }
        passkey.prfSecret = Secret(verified)
        passkey.unverifiedPRFSecret = unverified.isEmpty ? nil : Secret(unverified)
    }
}
