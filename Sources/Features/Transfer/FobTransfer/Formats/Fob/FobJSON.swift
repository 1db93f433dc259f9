import FobOTP
import FobText

/// Fob's own JSON export.
enum FobJSON: ImportFormat {
    static let names = ["json"]
    static let title = "Fob export"

    private static let keys: Set = [
        "type", "issuer", "name", "secret", "algorithm", "digits", "period", "counter", "pin", "note", "tags",
        "favorite", "icon", "trashed", "warning", "sites", "backup_codes",
    ]
    /// A backup code can look like a setup key.
    static let ignoredFields: Set = ["backupcodes", "sites"]

    static func recognizes(_ file: ImportFile) -> Bool {
        if file.json == .array([]) { return true }
        let entries = file.json.items
        guard entries.contains(where: { $0.has("type") && $0.has("secret") }) else { return false }
        return entries.allSatisfy { entry in
            let hasOnlyKnownKeys = entry.members.allSatisfy { keys.contains($0.key) }
            let hasKnownType = Generator.Kind(rawValue: entry["type"].string) != nil
            return entry.members.isEmpty || (hasOnlyKnownKeys && hasKnownType)
        }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        file.json.items.map { entry in
            ParsedEntry(issuer: entry["issuer"].string, name: entry["name"].string) {
                try Generator(
                    type: entry["type"].string, secret: entry["secret"].base32Secret(),
                    algorithm: entry["algorithm"].string,
                    digits: entry["digits"].string, period: entry["period"].string,
                    counter: entry["counter"].string, pin: entry["pin"].string)
            }.checked(against: context.fieldNames.fields(of: entry, except: ["icon"])).with(
                note: entry["note"].string, tags: entry["tags"].items.map(\.string),
                isFavorite: entry["favorite"].isTrue,
                icon: Base64.decode(entry["icon"].string), isTrashed: entry["trashed"].isTrue
            ).adding(
                siteTexts: entry["sites"].items.map(\.string),
                codeTexts: entry["backup_codes"].items.map { ($0["code"].string, $0["used"].isTrue) },
                with: context)
        }
    }
}
