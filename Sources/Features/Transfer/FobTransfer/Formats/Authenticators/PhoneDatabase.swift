import FobOTP
import FobText

/// The SQLite databases of Google's and Microsoft's authenticators, from a rooted phone.
enum PhoneDatabase: ImportFormat {
    static let names = ["sqlite", "microsoft"]
    static let title = "Google or Microsoft Authenticator database"

    static func recognizes(_ file: ImportFile) -> Bool { file.bytes.starts(with: SQLiteDatabase.signature) }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let rows = try SQLiteDatabase(file).rows(of: "accounts") ?? []
        guard !rows.isEmpty, rows.allSatisfy({ isMicrosoft($0) || isGoogle($0) }) else {
            throw ImportFileError(remedy: .addWriteAheadLog) {
                "\($0) is a SQLite database without accounts of Google's or Microsoft's authenticator."
            }
        }
        return context.registeringForLeftovers(.array(rows)).items.map { row in
            let entry = isMicrosoft(row) ? microsoftEntry(row) : googleEntry(row)
            return entry.checked(against: context.fieldNames.fields(of: row))
        }
    }

    private static func isMicrosoft(_ row: JSON) -> Bool { row.has("oath_secret_key") }

    private static func isGoogle(_ row: JSON) -> Bool {
        row.has("email") && row.has("secret") && row.has("type")
    }

    private static func googleEntry(_ row: JSON) -> ParsedEntry {
        ParsedEntry(label: row["email"].string, issuer: row["issuer"].string) {
            let isEncrypted = (row["isencrypted"].integer ?? 0) != 0
            guard !isEncrypted else {
                throw SkipReason(
                    .locked, "Only the phone can decrypt it.", remedy: .useTransferAccounts)
            }
            return try Generator(
                type: ["0": "totp", "1": "hotp"][row["type"].string] ?? row["type"].string,
                secret: row["secret"].base32Secret(),
                counter: row["counter"].string)
        }
    }

    private static func microsoftEntry(_ row: JSON) -> ParsedEntry {
        ParsedEntry(issuer: row["name"].string, name: row["username"].string) {
            let secret = row["oath_secret_key"].string
            switch row["account_type"].integer {
            case 0: return try Generator(secret: Secret(base32: secret))
            // Type 1 is a personal Microsoft account.
            case 1: return try Generator(secret: SecretEncoding.base64.decode(secret), digits: "8")
            default:
                throw SkipReason(
                    .unsupportedType, "It is a work or school account, which only Microsoft's app can use.")
            }
        }
    }
}
