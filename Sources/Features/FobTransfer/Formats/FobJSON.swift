import FobOTP
import FobSupport

/// What `fob export --format json` writes.
enum FobJSON: ImportFormat {
    static let names = ["json"]

    static func recognises(_ file: ImportFile) -> Bool {
        file.json == .array([])
            || file.json.items.contains {
                $0.has("secret") && !$0.has("label") && ($0.has("name") || $0.has("issuer"))
            }
    }

    static func read(_ file: ImportFile, with reading: Reading) throws -> [Candidate] {
        file.json.items.map { entry in
            Candidate(issuer: entry["issuer"].string, name: entry["name"].string) {
                try Generator(
                    type: entry["type"].string, secret: entry["secret"].base32Secret(),
                    algorithm: entry["algorithm"].string,
                    digits: entry["digits"].string, period: entry["period"].string,
                    counter: entry["counter"].string, pin: entry["pin"].string)
            }.with(
                note: entry["note"].string, tags: entry["tags"].items.map(\.string),
                isFavorite: entry["favorite"].isTrue,
                icon: Base64.decode(entry["icon"].string), isTrashed: entry["trashed"].isTrue)
        }
    }
}
