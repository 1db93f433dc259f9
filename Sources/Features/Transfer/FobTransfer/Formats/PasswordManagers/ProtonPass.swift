import FobOTP
import FobText

enum ProtonPass: ImportFormat {
    static let names = ["proton-pass"]
    static let title = "Proton Pass"

    static func recognizes(_ file: ImportFile) -> Bool {
        file.json["vaults"].members.contains { $0.value["items"].isArray }
            || file.zipMember { $0 == "data.json" || $0 == "data.pgp" }?.name.contains("Proton Pass/") == true
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        if let sealed = file.zipMember(where: { $0 == "data.pgp" }) {
            return try OpenPGP.read(context.unpack(sealed, from: file), with: context)
        }
        context.summary.hasPasswords = true
        context.summary.countNotImported(file.zipMemberCount(under: "/files/"), "attached file")
        return try context.json(in: file, zippedAs: "data.json")["vaults"].members.flatMap { vault in
            vault.value["items"].items.flatMap { item in
                let (about, content) = (item["data"]["metadata"], item["data"]["content"])
                let user =
                    ["itemUsername", "username", "itemEmail"].compactMap { content[$0].string.nonBlank }.first
                    ?? ""
                let extras = item["data"]["extraFields"].items
                let passkeys = content["passkeys"].items.map {
                    ParsedEntry(passkeyFor: $0["rpId"].string, user: $0["userName"].string) {
                        throw SkipReason(
                            cause: "unsupported-type", reason: "Fob cannot read Proton's passkeys.")
                    }
                }
                return PasswordManagerItem(
                    title: about["name"].string, user: user, note: about["note"].string,
                    tags: [vault.value["name"].string],
                    isFavorite: item["pinned"].isTrue, isTrashed: item["state"].integer == 2,
                    codes: [content["totpUri"].string] + extras.map { $0["data"]["totpUri"].string },
                    builtInFields: context.fieldNames.fields(of: content),
                    customFields: extras.map {
                        NamedValue(context.fieldNames[$0["fieldName"].string], $0["data"]["content"].string)
                    }
                ).entries(besides: passkeys, with: context)
            }
        }
    }
}
