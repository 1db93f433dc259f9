import FobText

/// FreeOTP 2's backup: a serialized Java `HashMap` of strings, with each secret encrypted.
enum FreeOTPBackup: ImportFormat {
    static let names = ["freeotp"]
    static let title = "FreeOTP backup"

    static func recognizes(_ file: ImportFile) -> Bool { file.bytes.starts(with: [0xAC, 0xED, 0x00, 0x05]) }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let pairs = try pairs(in: file.bytes)
        let values = Dictionary(pairs) { first, _ in first }
        guard let master = try values["masterKey"].map(JSON.init(parsing:)) else {
            throw ImportFileError.damaged("it has no master key")
        }
        let derivation = try KeyDerivation.pbkdf2(
            master["mAlgorithm"].string.hasSuffix("SHA1") ? .sha1 : .sha512,
            salt: master["mSalt"].signedBytes(),
            iterations: master["mIterations"].integer)
        let masterKey = try context.unlock(file, derivation) { try open(master["mEncryptedKey"], key: $0) }
        return pairs.filter { $0.key.hasSuffix("-token") }.map { key, token in
            FreeOTP.entry((try? JSON(parsing: token)) ?? .null) {
                let holder = try? JSON(parsing: values[String(key.dropLast("-token".count))] ?? "")
                guard let box = try? JSON(parsing: holder?["key"].string ?? ""),
                    let secret = try open(box, key: masterKey)
                else {
                    throw SkipReason.damaged("Its secret is missing from the backup, or damaged.")
                }
                return secret
            }
        }
    }

    private static func open(_ box: JSON, key: [UInt8]) throws -> [UInt8]? {
        // DER: the nonce as an octet string, perhaps inside a sequence.
        let parameters = try box["mParameters"].signedBytes()
        let nonce = Array(parameters.dropFirst(parameters.first == 0x30 ? 4 : 2).prefix(12))
        return try Cipher.openGCM(
            box["mCipherText"].signedBytes(), key: key, nonce: nonce,
            additionalData: Array(box["mToken"].string.utf8))
    }

    private static func pairs(in bytes: [UInt8]) throws -> [(key: String, value: String)] {
        var reader = BinaryReader(bytes.dropFirst(4))
        try reader.expect([0x73, 0x72])
        _ = try reader.take(reader.bigEndian(2) + 8 + 1)  // The class's name, serial number and flags.
        let fieldCount = try reader.bigEndian(2)
        for _ in 0..<fieldCount { _ = try (reader.take(1), reader.take(reader.bigEndian(2))) }
        try reader.expect([0x78, 0x70])
        _ = try reader.take(4 * fieldCount)
        try reader.expect([0x77, 0x08])
        let (_, count) = try (reader.take(4), reader.bigEndian(4))
        try ParsedEntry.checkCount(count / 2)
        func string() throws -> String {
            let tag = try reader.bigEndian(1)
            guard tag == 0x74 || tag == 0x7C else { throw ImportFileError.damaged("a value is not a string") }
            return modifiedUTF8(try reader.take(reader.bigEndian(tag == 0x74 ? 2 : 8)))
        }
        return try (0..<count).map { _ in try (string(), string()) }
    }

    /// Java writes each UTF-16 unit by itself, so an emoji is two sequences of three bytes.
    private static func modifiedUTF8(_ bytes: [UInt8]) -> String {
        var (units, rest) = ([UInt16](), bytes[...])
        while let first = rest.popFirst() {
            let more = first >= 0xE0 ? 2 : first >= 0xC0 ? 1 : 0
            units.append(
                rest.prefix(more).reduce(UInt16(first & [0x7F, 0x1F, 0x0F][more])) {
                    $0 << 6 | UInt16($1 & 0x3F)
                })
            rest = rest.dropFirst(more)
        }
        return String(decoding: units, as: UTF16.self)
    }
}
