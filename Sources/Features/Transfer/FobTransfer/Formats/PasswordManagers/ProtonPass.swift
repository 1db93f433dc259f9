import FobOTP
import FobText

/// Proton Pass's ZIP file, plain or with OpenPGP, or the JSON in it. Its CSV is read by `CSVFormat`.
enum ProtonPass: ImportFormat {
    static let names = ["proton-pass"]
    static let title = "Proton Pass"

    static func recognizes(_ file: ImportFile) -> Bool {
        if file.json["vaults"].members.contains(where: { $0.value["items"].isArray }) { return true }
        let member = file.zipMember { $0 == "data.json" || $0 == "data.pgp" }
        return member?.name.contains("Proton Pass/") ?? false
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        if let sealed = file.zipMember(where: { $0 == "data.pgp" }) {
            return try OpenPGP.read(context.unpack(sealed, from: file), with: context)
        }
        context.summary.hasPasswords = true
        context.summary.countNotImported(file.zipMemberCount(under: "/files/"), .attachment)
        return try context.json(in: file, zippedAs: "data.json")["vaults"].members.flatMap { vault in
            vault.value["items"].items.flatMap { item in
                let metadata = item["data"]["metadata"]
                let content = item["data"]["content"]
                let users = ["itemUsername", "username", "itemEmail"].compactMap {
                    content[$0].string.nonBlank
                }
                let extras = item["data"]["extraFields"].items
                let passkeys = content["passkeys"].items.map {
                    ParsedEntry(passkeyFor: $0["rpId"].string, user: $0["userName"].string) {
                        throw SkipReason(
                            .unsupportedType, "Fob cannot read Proton's passkeys.")
                    }
                }
                return PasswordManagerItem(
                    title: metadata["name"].string, user: users.first ?? "", note: metadata["note"].string,
                    tags: [vault.value["name"].string],
                    isFavorite: item["pinned"].isTrue, isTrashed: item["state"].integer == 2,
                    urls: content["urls"].items.map(\.string),
                    otpValues: [content["totpUri"].string] + extras.map { $0["data"]["totpUri"].string },
                    builtInFields: context.fieldNames.fields(of: content),
                    customFields: extras.map {
                        NamedValue(context.fieldNames[$0["fieldName"].string], $0["data"]["content"].string)
                    }
                ).entries(besides: passkeys, with: context)
            }
        }
    }
}
