import FobText

/// Chronos's JSON. Its ZIP file is read by `ZippedFiles`.
enum Chronos: ImportFormat {
    static let names = ["chronos"]
    static let title = "Chronos"

    static func recognizes(_ file: ImportFile) -> Bool {
        file.json["tokens"].items.contains {
            ["issuer", "account", "secret", "type", "algorithm"].allSatisfy($0.has)
        }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        try file.json.list("tokens").map { token in
            ParsedEntry(
                issuer: token["issuer"].string, name: token["account"].string, secret: token["secret"].string,
                fields: context.fieldNames.fields(of: token)
            ).with(tags: token["tags"].items.map(\.string), isFavorite: token["pinned"].isTrue)
        }
    }
}
