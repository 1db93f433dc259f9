import FobText

/// 2FAuth's JSON.
enum TwoFAuth: ImportFormat {
    static let names = ["2fauth"]
    static let title = "2FAuth"
    /// This field keeps the link that an account was scanned from, and is not updated when the account is edited.
    static let ignoredFields: Set = ["legacyuri"]

    static func recognizes(_ file: ImportFile) -> Bool { file.json["app"].string.hasPrefix("2fauth") }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        context.warnIfNewer(version: file.json["schema"].integer, than: 1, of: title)
        return try file.json.list("data").map { entry in
            ParsedEntry(
                issuer: entry["service"].string, name: entry["account"].string,
                secret: entry["secret"].string,
                fields: context.fieldNames.fields(of: entry, except: ["icon_file"])
            ).with(icon: Base64.decode(entry["icon_file"].string))
        }
    }
}
