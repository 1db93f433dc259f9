import FobOTP
import FobText

enum Aegis: ImportFormat {
    static let names = ["aegis"]
    static let title = "Aegis"

    static func recognizes(_ file: ImportFile) -> Bool { file.json.has("header") && file.json.has("db") }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        var database = file.json["db"]
        if case .string(let sealed) = database { database = try decrypt(sealed, in: file, with: context) }
        context.warnIfNewer(version: file.json["version"].integer, than: 1, of: "Aegis")
        context.warnIfNewer(version: database["version"].integer, than: 3, of: "Aegis")
        let groups = database["groups"].table(from: "uuid", to: "name")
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
        func open(_ text: [UInt8], _ parameters: JSON, key: [UInt8]) throws -> [UInt8]? {
            try Cipher.openGCM(
                text + parameters["tag"].string.hexBytes(), key: key,
                nonce: parameters["nonce"].string.hexBytes())
        }
        // A vault can have a second password for its backups. Other slots are for fingerprints.
        let slots = try file.json["header"]["slots"].items.filter { $0["type"].integer == 1 }.prefix(8).map {
            slot in
            (
                slot,
                try KeyDerivation.scrypt(
                    salt: slot["salt"].string.hexBytes(), n: slot["n"].integer, r: slot["r"].integer,
                    p: slot["p"].integer)
            )
        }
        guard !slots.isEmpty else {
            throw ImportFileError("has no password slot. Export it from Aegis with a password.")
        }
        let masterKey: [UInt8] = try context.unlock(file) { password in
            for (slot, derivation) in slots {
                if let key = try open(
                    slot["key"].string.hexBytes(), slot["key_params"], key: derivation.derive(password))
                {
                    return key
                }
            }
            return nil
        }
        guard let plain = try open(sealed.base64Bytes(), file.json["header"]["params"], key: masterKey) else {
            throw ImportFileError.damaged("its contents fail their check")
        }
        return try context.registeringForLeftovers(JSON(parsing: plain))
    }
}
