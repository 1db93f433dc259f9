import FobSupport

enum ProtonPass: ImportFormat {
    static let names = ["proton-pass"]

    static func recognises(_ file: ImportFile) -> Bool {
        file.json.has("vaults")
            || file.zipMember { $0 == "data.json" || $0 == "data.pgp" }?.name.contains("Proton Pass/") == true
    }

    static func read(_ file: ImportFile, with reading: Reading) throws -> [Candidate] {
        if let sealed = file.zipMember(where: { $0 == "data.pgp" }) {
            return try OpenPGP.read(reading.unpack(sealed, from: file), with: reading)
        }
        if file.path != nil { reading.remindOfPasswords(in: file) }
        return try reading.json(in: file, zippedAs: "data.json")["vaults"].members.flatMap { vault in
            vault.value["items"].items.flatMap { item in
                let (about, content) = (item["data"]["metadata"], item["data"]["content"])
                let user =
                    ["itemUsername", "username", "itemEmail"].compactMap { content[$0].string.nonBlank }.first
                    ?? ""
                let fields =
                    [content["totpUri"]] + item["data"]["extraFields"].items.map { $0["data"]["totpUri"] }
                let passkeys = content["passkeys"].items.map {
                    Candidate(passkeyOf: $0["rpId"].string, user: $0["userName"].string) {
                        throw Skip(cause: "unsupported-type", reason: "Fob cannot read Proton's passkeys.")
                    }.with(isTrashed: item["state"].integer == 2)
                }
                return passkeys
                    + fields.compactMap(\.string.nonBlank).map { field in
                        Link.candidate(inField: field, title: about["name"].string, user: user, with: reading)
                            .with(
                                note: about["note"].string, tags: [vault.value["name"].string],
                                isFavorite: item["pinned"].isTrue,
                                isTrashed: item["state"].integer == 2)
                    }
            }
        }
    }
}
