import FobOTP
import FobText

/// An Aegis vault, plain or encrypted.
enum Aegis: ImportFormat {
    static let names = ["aegis"]
    static let title = "Aegis"
    static let passwordSlotType = 1

    static func recognizes(_ file: ImportFile) -> Bool { file.json.has("header") && file.json.has("db") }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        var database = file.json["db"]
        if case .string(let sealed) = database { database = try decrypt(sealed, in: file, with: context) }
        context.warnIfNewer(version: file.json["version"].integer, than: 1, of: "Aegis")
        context.warnIfNewer(version: database["version"].integer, than: 3, of: "Aegis")
        let groups = database["groups"].dictionary(from: "uuid", to: "name")
        return try database.list("entries").map { entry in
            let info = entry["info"]
            return ParsedEntry(issuer: entry["issuer"].string, name: entry["name"].string) {
                try Generator(
                    type: entry["type"].string, secret: info["secret"].base32Secret(),
                    algorithm: info["algo"].string,
                    digits: info["digits"].string, period: info["period"].string,
                    counter: info["counter"].string, pin: info["pin"].string)
            }.checked(against: context.fieldNames.fields(of: entry, info, except: ["icon"])).with(
                note: entry["note"].string,
                tags: entry["groups"].items.compactMap { groups[$0.string] } + [entry["group"].string],
                isFavorite: entry["favorite"].isTrue, icon: Base64.decode(entry["icon"].string))
        }
    }

    private static func decrypt(_ sealed: String, in file: ImportFile, with context: ImportContext) throws
        -> JSON
    {
        // A vault can have a second password for its backups. The other types of slot are for fingerprints.
        let slots = file.json["header"]["slots"].items.filter { $0["type"].integer == passwordSlotType }
            .prefix(8)
        guard !slots.isEmpty else {
            throw ImportFileError(remedy: .exportFromAegisWithPassword) { "\($0) has no password slot." }
        }
        let derivations = try slots.map { slot in
            try KeyDerivation.scrypt(
                salt: slot["salt"].string.hexBytes(), n: slot["n"].integer, r: slot["r"].integer,
                p: slot["p"].integer)
        }
        let masterKey: [UInt8] = try context.unlock(file) { password in
            for (slot, derivation) in zip(slots, derivations) {
                let wrappedKey = try slot["key"].string.hexBytes()
                let key = try openGCM(wrappedKey, slot["key_params"], key: derivation.derive(password))
                if let key { return key }
            }
            return nil
        }
        guard let plain = try openGCM(sealed.base64Bytes(), file.json["header"]["params"], key: masterKey)
        else {
            throw ImportFileError.damaged("Its contents fail their check.")
        }
        return try context.registeringForLeftovers(JSON(parsing: plain))
    }

    private static func openGCM(_ ciphertext: [UInt8], _ parameters: JSON, key: [UInt8]) throws -> [UInt8]? {
        try Cipher.openGCM(
            ciphertext + parameters["tag"].string.hexBytes(), key: key,
            nonce: parameters["nonce"].string.hexBytes())
    }
}
