import FobOTP
import FobText

/// 1Password's 1PUX. Its CSV is read by `CSVFormat`.
enum OnePassword: ImportFormat {
    static let names = ["1password"]
    static let title = "1Password"

    static func recognizes(_ file: ImportFile) -> Bool {
        file.zipMember { $0 == "export.data" } != nil
            || file.json["accounts"].items.contains { $0["vaults"].isArray }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        context.summary.hasPasswords = true
        let vaults = try context.json(in: file, zippedAs: "export.data").list("accounts").flatMap {
            $0["vaults"].items
        }
        // Early exports wrap each item in another object.
        let items = vaults.flatMap { $0["items"].items }.map { $0.has("item") ? $0["item"] : $0 }
        return items.flatMap { item in
            let overview = item["overview"]
            let details = item["details"]
            let fields = details["sections"].items.flatMap { $0["fields"].items }
            let custom = fields.filter { !$0["value"].has("totp") && !$0["value"].has("file") }.map { field in
                NamedValue(
                    context.fieldNames[field["title"].string],
                    field["value"].members.first?.value.string ?? "")
            }
            let userField = details["loginFields"].items.first { $0["designation"].string == "username" }
            return PasswordManagerItem(
                title: overview["title"].string, user: userField?["value"].string ?? "",
                note: details["notesPlain"].string,
                tags: overview["tags"].items.map(\.string), isFavorite: item["favIndex"].integer ?? 0 > 0,
                isTrashed: item["trashed"].isTrue || ["trashed", "deleted"].contains(item["state"].string),
                urls: urls(in: overview),
                otpValues: fields.map { $0["value"]["totp"].string },
                builtInFields: fields.filter { $0["value"].has("totp") }.flatMap {
                    context.fieldNames.fields(of: $0, $0["value"])
                },
                customFields: custom, attachmentCount: fields.count { $0["value"].has("file") }
            ).entries(with: context)
        }
    }

    /// The list repeats the item's first URL. One that is set never to be filled is not a site.
    private static func urls(in overview: JSON) -> [String?] {
        let list = overview["urls"].items
        guard !list.isEmpty else { return [overview["url"].string] }
        return list.map { $0["mode"].string == "never" ? nil : $0["url"].string }
    }
}
