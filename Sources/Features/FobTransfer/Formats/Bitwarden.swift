import FobOTP
import FobSupport
import FobVault

/// The JSON of Bitwarden and of its Authenticator. Their CSV is a `PasswordTable`.
enum Bitwarden: ImportFormat {
    static let names = ["bitwarden"]

    static func recognises(_ file: ImportFile) -> Bool {
        file.json["items"].isArray
            && (file.json.has("encrypted") || file.json["items"].items.contains { $0.has("login") })
            || file.json.has("encKeyValidation_DO_NOT_EDIT")
            || file.zipMember { $0 == "data.json" }?.name == "data.json"
    }

    static func read(_ file: ImportFile, with reading: Reading) throws -> [Candidate] {
        var json = try reading.json(in: file, zippedAs: "data.json")
        if json["encrypted"].isTrue {
            json = try decrypt(json, in: file, with: reading)
        } else if json["items"].items.contains(where: { !$0["login"]["password"].string.isEmpty }) {
            reading.remindOfPasswords(in: file)
        }
        let (folders, collections) = (
            json["folders"].table(from: "id", to: "name"), json["collections"].table(from: "id", to: "name")
        )
        try Candidate.checkCount(json.list("items").flatMap { $0["login"]["fido2Credentials"].items }.count)
        let passkeys = try json.list("items").flatMap { item in
            item["login"]["fido2Credentials"].items.map {
                passkey($0).with(isTrashed: item["deletedDate"] != .null)
            }
        }
        return try passkeys
            + json.list("items").compactMap { item in
                item["login"]["totp"].string.nonBlank.map { field in
                    Link.candidate(
                        inField: field, title: item["name"].string, user: item["login"]["username"].string,
                        with: reading
                    ).with(
                        note: item["notes"].string,
                        tags: [folders[item["folderId"].string] ?? ""]
                            + item["collectionIds"].items.compactMap { collections[$0.string] },
                        isFavorite: item["favorite"].isTrue, isTrashed: item["deletedDate"] != .null)
                }
            }
    }

    private static func passkey(_ json: JSON) -> Candidate {
        Candidate(passkeyOf: json["rpId"].string, user: json["userName"].string) {
            // A UUID stands for its bytes.
            let text = json["credentialId"].string
            guard
                let id = text.hasPrefix("b64.")
                    ? String(text.dropFirst(4))
                    : (try? Secret(hex: text)).flatMap({
                        $0.count == 16 ? Base64.encode($0.revealBytes()) : nil
                    }),
                let counter = UInt32(json["counter"].string.nonBlank ?? "0")
            else { throw Failure("Its credential ID or counter is damaged.") }
            var passkey = try Passkey(
                credentialID: id, rpID: json["rpId"].string, userHandle: json["userHandle"].string,
                userName: json["userName"].string, displayName: json["userDisplayName"].string,
                key: json["keyValue"].string)
            (passkey.counter, passkey.addedAt) = (
                UInt64(counter), TimeText.parse(json["creationDate"].string)
            )
            passkey.isDiscoverable = json["discoverable"].string.lowercased() != "false"
            return passkey
        }
    }

    private static func decrypt(_ json: JSON, in file: ImportFile, with reading: Reading) throws -> JSON {
        guard json["passwordProtected"].isTrue else {
            throw FileProblem(
                "is account-restricted, so only Bitwarden can open it. Export it again as password-protected."
            )
        }
        // The salt looks like base64, but is used as text.
        let (salt, iterations) = (Array(json["salt"].string.utf8), json["kdfIterations"].integer)
        let derivation: KeyDerivation =
            switch json["kdfType"].integer ?? 0 {
            case 0: try .pbkdf2(.sha256, salt: salt, iterations: iterations)
            case 1:
                try .argon2(
                    salt: Hash.sha256.of(salt),
                    kibibytes: json["kdfMemory"].integer.map { Int(Int32(clamping: $0)) << 10 },
                    passes: iterations, lanes: json["kdfParallelism"].integer)
            default:
                throw FileProblem("uses a key derivation that Fob does not know. Export it as plain JSON.")
            }
        let parts = try json["data"].string.dropFirst("2.".count).split(separator: "|").map {
            try String($0).base64Bytes()
        }
        guard json["data"].string.hasPrefix("2."), parts.count == 3 else {
            throw FileProblem.damaged("its data is not in three parts")
        }
        let plain: [UInt8] = try reading.unlock(file, derivation) { key in
            func expand(_ purpose: String) throws -> [UInt8] {
                try Hash.sha256.hmac(purpose.utf8 + [1], key: key)
            }
            guard try Hash.sha256.hmac(parts[0] + parts[1], key: expand("mac")) == parts[2] else {
                return nil
            }
            return try Cipher.decryptCBC(parts[1], key: expand("enc"), iv: parts[0])
        }
        return try JSON(parsing: plain)
    }
}
