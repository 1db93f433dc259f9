import FobOTP
import FobText

/// The SQLite databases of Google's and Microsoft's authenticators, from a rooted phone.
enum PhoneDatabase: ImportFormat {
    static let names = ["sqlite", "microsoft"]
    static let title = "Google or Microsoft Authenticator database"

    static func recognizes(_ file: ImportFile) -> Bool { file.bytes.starts(with: SQLiteDatabase.signature) }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let rows = try SQLiteDatabase(file).rows(of: "accounts") ?? []
        guard !rows.isEmpty,
            rows.allSatisfy({
                $0.has("oath_secret_key") || $0.has("email") && $0.has("secret") && $0.has("type")
            })
        else {
            throw ImportFileError(
                "is a SQLite database with no accounts of Google's or Microsoft's authenticator. If it is one of those, put its -wal file beside it."
            )
        }
        return context.registeringForLeftovers(.array(rows)).items.map { row in
            (row.has("oath_secret_key") ? microsoft(row) : google(row)).checked(
                against: context.fieldNames.fields(of: row))
        }
    }

    private static func google(_ row: JSON) -> ParsedEntry {
        ParsedEntry(label: row["email"].string, issuer: row["issuer"].string) {
            guard row["isencrypted"].integer ?? 0 == 0 else {
                throw SkipReason(
                    cause: "locked",
                    reason: "Only the phone can decrypt it. Use the app's \"Transfer accounts\".")
            }
            return try Generator(
                type: ["0": "totp", "1": "hotp"][row["type"].string] ?? row["type"].string,
                secret: row["secret"].base32Secret(),
                counter: row["counter"].string)
        }
    }

    private static func microsoft(_ row: JSON) -> ParsedEntry {
        ParsedEntry(issuer: row["name"].string, name: row["username"].string) {
            let secret = row["oath_secret_key"].string
            switch row["account_type"].integer {
            case 0: return try Generator(secret: Secret(base32: secret))
            // A personal Microsoft account.
            case 1: return try Generator(secret: SecretEncoding.base64.decode(secret), digits: "8")
            default:
                throw SkipReason(
                    cause: "unsupported-type",
                    reason: "It is a work or school account, which only Microsoft's app can use.")
            }
        }
    }
}
