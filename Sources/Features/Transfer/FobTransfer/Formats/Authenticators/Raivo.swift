import FobOTP
import FobText

/// Raivo's ZIP file, or the JSON in it.
enum Raivo: ImportFormat {
    static let names = ["raivo"]
    static let title = "Raivo"

    private static let memberName = "raivo-otp-export.json"

    static func recognizes(_ file: ImportFile) -> Bool {
        file.zipMember { $0 == memberName } != nil
            || file.json.items.contains { $0.has("kind") && $0.has("secret") && $0.has("timer") }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        try context.json(in: file, zippedAs: memberName).items.map { entry in
            ParsedEntry(issuer: entry["issuer"].string, name: entry["account"].string) {
                try Generator(
                    type: entry["kind"].string, secret: entry["secret"].base32Secret(),
                    algorithm: entry["algorithm"].string,
                    digits: entry["digits"].string, period: entry["timer"].string,
                    counter: entry["counter"].string)
            }.checked(against: context.fieldNames.fields(of: entry)).with(isFavorite: entry["pinned"].isTrue)
        }
    }
}
