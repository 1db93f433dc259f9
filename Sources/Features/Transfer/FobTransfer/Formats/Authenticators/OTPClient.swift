import FobText

/// OTPClient's own database.
enum OTPClient: SignaturelessFormat {
    static let names = ["otpclient"]
    static let title = "OTPClient"

    private static let signature = Array("OTPClient".utf8)

    /// The first version of the database has no signature, and is recognized only by decrypting it.
    static func recognizes(_ file: ImportFile) -> Bool {
        (file.bytes.starts(with: signature) && file.utf8 == nil)
            || file.json.items.contains { ["label", "secret", "algo", "type"].allSatisfy($0.has) }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        try json(of: file, with: context).items.map { entry in
            ParsedEntry(
                issuer: entry["issuer"].string, name: entry["label"].string, secret: entry["secret"].string,
                fields: context.fieldNames.fields(of: entry)
            ).with(tags: [entry["group"].string])
        }
    }

    static func couldBeEncrypted(_ file: ImportFile) -> Bool { file.looksRandom && file.bytes.count > 64 }

    static func decrypt(_ file: ImportFile, password: [UInt8]) throws -> [UInt8]? {
        var reader = BinaryReader(file.bytes)
        let (nonce, derivation) = try readHeader(&reader)
        let header = Array(file.bytes[..<reader.rest.startIndex])
        // Older versions took as many bytes of the password as it has characters.
        let characterCount = password.count { $0 & 0xC0 != 0x80 }
        for length in Set([password.count, characterCount]).sorted() {
            let key = try derivation.derive(Array(password.prefix(length)))
            if let plain = Cipher.openGCM(Array(reader.rest), key: key, nonce: nonce, additionalData: header)
            {
                return plain.filter { $0 != 0 }
            }
        }
        return nil
    }

    private static func readHeader(_ reader: inout BinaryReader) throws -> (
        nonce: [UInt8], derivation: KeyDerivation
    ) {
        guard reader.rest.starts(with: signature) else {
            let nonce = try reader.take(16)
            return (nonce, try .pbkdf2(.sha512, salt: reader.take(32), iterations: 100_000))
        }
        try reader.expect(signature)
        // Version 3 is big-endian. Version 2 is a little-endian C struct, with three bytes of padding before its number.
        let isVersion3 = reader.rest.starts(with: [0, 0, 0, 3])
        let version = try reader.take(isVersion3 ? 4 : 7)
        guard isVersion3 || version.suffix(4) == [2, 0, 0, 0] else {
            throw ImportFileError(remedy: .exportFromOTPClientAsAegis) {
                "\($0) is an OTPClient database of a newer version than Fob knows."
            }
        }
        func readNumber() throws -> Int { try isVersion3 ? reader.bigEndian(4) : reader.littleEndian(4) }
        let nonce = try reader.take(16)
        let salt = try reader.take(32)
        let passes = try readNumber()
        let kibibytes = try readNumber()
        let lanes = try readNumber()
        return (nonce, try .argon2(salt: salt, kibibytes: kibibytes, passes: passes, lanes: lanes))
    }
}
