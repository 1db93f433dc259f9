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
        return try file.json.list("records").flatMap { record in
            let fields = record["custom_fields"].members
            let otpValues = fields.filter(isOTPField).flatMap(values)
            return PasswordManagerItem(
                title: record["title"].string, user: record["login"].string, note: record["notes"].string,
                tags: record["folders"].items.flatMap {
                    $0["folder"].string.split(separator: "\\").map(String.init)
                },
                urls: [record["login_url"].string] + fields.filter(isURLField).flatMap(values).map(\.string),
                otpValues: otpValues.map(\.string),
                builtInFields: context.fieldNames.fields(of: record),
                customFields: fields.filter { !isOTPField($0) && !isURLField($0) }.map {
                    NamedValue(
                        context.fieldNames[label(inKey: $0.key)],
                        values($0).map(\.string).joined(separator: "\n"))
                },
                attachmentCount: record["attachments"].items.count
            ).entries(with: context)
        }
    }

    private static func values(_ field: JSON.Member) -> [JSON] {
        field.value.isArray ? field.value.items : [field.value]
    }

    /// A URL field with a label of its own may be any link, such as the site's help page.
    private static func isURLField(_ field: JSON.Member) -> Bool {
        field.key == "$url" || field.key.hasPrefix("$url::")
    }

    private static func isOTPField(_ field: JSON.Member) -> Bool {
        field.key.hasPrefix("$oneTimeCode") || field.key == "TFC:Keeper"
    }

    /// A typed field's key holds its type, its label and a number, as in `$text:Digits:1`.
    private static func label(inKey key: String) -> String {
        guard key.hasPrefix("$"), let label = key.split(separator: ":").dropFirst().first else { return key }
        return String(label)
    }
}
