import FobOTP
import FobText

/// LastPass Authenticator.
enum LastPass: ImportFormat {
    static let names = ["lastpass"]
    static let title = "LastPass Authenticator"
    static let ignoredFields: Set = ["devicesecret"]

    static func recognizes(_ file: ImportFile) -> Bool {
        let accounts = file.json["accounts"]
        if accounts.isArray, file.json.has("deviceSecret") { return true }
        return accounts.items.contains {
            $0.has("originalIssuerName") || ($0.has("issuerName") && $0.has("timeStep"))
        }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        // Folders 0 and 1 are the app's own "Other Accounts" and "Favorites".
        let folders = file.json["folders"].dictionary(from: "id", to: "name").filter {
            !["0", "1"].contains($0.key)
        }
        return file.json["accounts"].items.map { account in
            ParsedEntry(
                issuer: account["issuerName"].string.nonBlank ?? account["originalIssuerName"].string,
                name: account["userName"].string.nonBlank ?? account["originalUserName"].string
            ) {
                try Generator(
                    secret: account["secret"].base32Secret(), algorithm: account["algorithm"].string,
                    digits: account["digits"].string,
                    period: account["timeStep"].string)
            }.checked(against: context.fieldNames.fields(of: account)).with(
                tags: [folders[account["folderData"]["folderId"].string] ?? ""],
                isFavorite: account["isFavorite"].isTrue,
                sortIndex: account["folderData"]["position"].integer)
        }
    }
}
