import FobOTP
import FobText

/// Keeper's JSON. Its CSV has no header, and `TextNotes` finds the links in it.
enum Keeper: ImportFormat {
    static let names = ["keeper"]
    static let title = "Keeper"

    static func recognizes(_ file: ImportFile) -> Bool {
        file.json["records"].items.contains {
            $0.has("title") && ($0.has("$type") || $0.has("custom_fields"))
        }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        context.summary.hasPasswords = true
        func isCode(_ field: JSON.Member) -> Bool {
            field.key.hasPrefix("$oneTimeCode") || field.key == "TFC:Keeper"
        }
        return try file.json.list("records").flatMap { record in
            let fields = record["custom_fields"].members
            return PasswordManagerItem(
                title: record["title"].string, user: record["login"].string, note: record["notes"].string,
                tags: record["folders"].items.flatMap {
                    $0["folder"].string.split(separator: "\\").map(String.init)
                },
                codes: fields.filter(isCode).flatMap { $0.value.isArray ? $0.value.items : [$0.value] }.map(
                    \.string),
                builtInFields: context.fieldNames.fields(of: record),
                // A field's key is its type, its label and a number: `$text:Digits:1`.
                customFields: fields.filter { !isCode($0) }.map { field in
                    let label =
                        field.key.hasPrefix("$")
                        ? field.key.split(separator: ":").dropFirst().first.map(String.init) : nil
                    return NamedValue(context.fieldNames[label ?? field.key], field.value.string)
                },
                attachmentCount: record["attachments"].items.count
            ).entries(with: context)
        }
    }
}
