import FobOTP
import FobText

/// Enpass's JSON.
enum Enpass: ImportFormat {
    static let names = ["enpass"]
    static let title = "Enpass"

    private static let standardTypes: Set = ["username", "email", "password", "url", "totp", "section"]

    static func recognizes(_ file: ImportFile) -> Bool {
        file.json["items"].items.contains { item in
            item.has("title") && item.has("uuid")
                && item["fields"].items.contains { $0.has("label") && $0.has("type") }
        }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        context.summary.hasPasswords = true
        let folders = file.json["folders"].dictionary(from: "uuid", to: "title")
        return try file.json.list("items").flatMap { item in
            let fields = item["fields"].items.filter { !$0["deleted"].isTrue && !$0["value"].string.isEmpty }
            func all(_ type: String) -> [JSON] { fields.filter { $0["type"].string == type } }
            return PasswordManagerItem(
                title: item["title"].string,
                user: (all("username") + all("email")).first?["value"].string ?? "",
                note: item["note"].string, tags: item["folders"].items.compactMap { folders[$0.string] },
                isFavorite: item["favorite"].isTrue, isTrashed: item["trashed"].isTrue,
                urls: all("url").map { $0["value"].string },
                otpValues: all("totp").map { $0["value"].string },
                builtInFields: all("totp").flatMap { context.fieldNames.fields(of: $0, except: ["type"]) },
                customFields: fields.filter { !standardTypes.contains($0["type"].string) }.map {
                    NamedValue(context.fieldNames[$0["label"].string], $0["value"].string)
                },
                attachmentCount: item["attachments"].items.count
            ).entries(with: context)
        }
    }
}
