import FobText

/// FreeOTP 2's backup: a serialized Java `HashMap` of strings, with each secret encrypted.
enum FreeOTPBackup: ImportFormat {
    static let names = ["freeotp"]
    static let title = "FreeOTP backup"

    static func recognizes(_ file: ImportFile) -> Bool { file.bytes.starts(with: JavaStringMap.signature) }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let pairs = try JavaStringMap.pairs(in: file.bytes)
        let values = Dictionary(pairs) { first, _ in first }
        guard let master = try values["masterKey"].map(JSON.init(parsing:)) else {
            throw ImportFileError.damaged("It has no master key.")
        }
        let derivation = try KeyDerivation.pbkdf2(
            master["mAlgorithm"].string.hasSuffix("SHA1") ? .sha1 : .sha512,
            salt: master["mSalt"].signedBytes(),
            iterations: master["mIterations"].integer)
        let masterKey = try context.unlock(file, derivation) { try decrypt(master["mEncryptedKey"], key: $0) }
        return pairs.filter { $0.key.hasSuffix("-token") }.map { key, token in
            FreeOTP.entry((try? JSON(parsing: token)) ?? .null) {
                // An account's secret is under the same key without the suffix, as JSON inside JSON.
                let wrapper = try? JSON(parsing: values[String(key.dropLast("-token".count))] ?? "")
                guard let sealed = try? JSON(parsing: wrapper?["key"].string ?? ""),
                    let secret = try decrypt(sealed, key: masterKey)
                else {
                    throw SkipReason.damaged("Its secret is missing from the backup, or damaged.")
                }
                return secret
            }
        }
    }

    private static func decrypt(_ sealed: JSON, key: [UInt8]) throws -> [UInt8]? {
        // The parameters are DER: the nonce as an octet string, perhaps inside a sequence. Each has a two-byte header.
        let parameters = try sealed["mParameters"].signedBytes()
        let isInSequence = parameters.first == 0x30
        let nonce = Array(parameters.dropFirst(isInSequence ? 4 : 2).prefix(12))
        return try Cipher.openGCM(
            sealed["mCipherText"].signedBytes(), key: key, nonce: nonce,
            additionalData: Array(sealed["mToken"].string.utf8))
    }
}
