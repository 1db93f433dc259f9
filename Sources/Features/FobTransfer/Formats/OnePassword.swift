import FobSupport

/// 1Password's 1PUX. Its CSV is a `PasswordTable`.
enum OnePassword: ImportFormat {
    static let names = ["1password"]

    static func recognises(_ file: ImportFile) -> Bool {
        file.zipMember { $0 == "export.data" } != nil
            || file.json["accounts"].items.contains { $0.has("vaults") }
    }

    static func read(_ file: ImportFile, with reading: Reading) throws -> [Candidate] {
        reading.remindOfPasswords(in: file)
        let vaults = try reading.json(in: file, zippedAs: "export.data").list("accounts").flatMap {
            $0["vaults"].items
        }
        // Early exports wrap each item once more.
        return vaults.flatMap { $0["items"].items }.map { $0.has("item") ? $0["item"] : $0 }.flatMap { item in
            let (overview, details) = (item["overview"], item["details"])
            let fields = details["sections"].items.flatMap { $0["fields"].items }.compactMap {
                $0["value"]["totp"].string.nonBlank
            }
            let user =
                details["loginFields"].items.first { $0["designation"].string == "username" }?["value"].string
                ?? ""
            return fields.map { field in
                Link.candidate(inField: field, title: overview["title"].string, user: user, with: reading)
                    .with(
                        note: details["notesPlain"].string, tags: overview["tags"].items.map(\.string),
                        isFavorite: item["favIndex"].integer ?? 0 > 0,
                        isTrashed: item["trashed"].isTrue
                            || ["trashed", "deleted"].contains(item["state"].string))
            }
        }
    }
}
