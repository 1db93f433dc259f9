import FobOTP
import FobText

/// Decrypts the values of a PSKC file. The key comes from a password, or is a shared key given in hexadecimal.
struct PSKCDecryptor {
    private let key: [UInt8]
    private let macKey: [UInt8]?
    private let macHash: Hash?
    /// Some manufacturers name the cipher once, for the whole file.
    private let commonCipher: String

    /// Gets the password or the key. Returns `nil` if nothing in the file is encrypted.
    init?(for container: XMLElement, in file: ImportFile, with context: ImportContext) throws {
        // A key is tried on a few values, in case one is damaged.
        let samples = container.descendants { $0.first("EncryptedValue") != nil }.prefix(3)
        guard !samples.isEmpty else { return nil }
        if container.first("EncryptionKey")?.first("X509Data") != nil {
            throw ImportFileError(remedy: .getFileWithPassword) {
                "\($0) is encrypted to a certificate."
            }
        }
        let ciphers = samples.map { Self.cipherName(in: $0.first("EncryptedValue")) }
        guard ciphers.allSatisfy({ $0.isEmpty || $0.contains("aes") || $0 == "tripledes-cbc" }) else {
            throw ImportFileError(remedy: .getFileWithAES) {
                "\($0) uses a cipher that Fob does not know."
            }
        }
        let deriveKey = try Self.derivation(in: container)
        do {
            self = try context.unlock(file) { password -> PSKCDecryptor? in
                guard let key = try deriveKey?(password) ?? Self.sharedKey(in: password) else { return nil }
                let decryptor = PSKCDecryptor(key: key, container: container)
                let isRightKey = samples.contains { decryptor.decrypt($0) != nil }
                return isRightKey ? decryptor : nil
            }
        } catch let error as ImportFileError where error.code == .importFileLocked && deriveKey == nil {
            throw error.adding("The password is the key that came with the file, in hexadecimal.")
        }
    }

    private static func sharedKey(in password: [UInt8]) -> [UInt8]? {
        try? String(decoding: password, as: UTF8.self).hexBytes()
    }

    private init(key: [UInt8], container: XMLElement) {
        self.key = key
        commonCipher = Self.cipherName(in: container.first("EncryptionKey"))
        let method = container.first("MACMethod") ?? container.first("MACAlgorithm")
        macHash = method.flatMap { Self.hash(named: $0.attributes["Algorithm"] ?? $0.text) }
        // Drafts of the standard use one key for both the cipher and the MAC.
        if let sealed = method?.first("MACKey") {
            macKey = Self.decrypt(sealed, key: key, cipher: commonCipher)
        } else {
            macKey = key
        }
    }

    /// Decrypts the value of an element such as `Secret`. Returns `nil` for a wrong key or a damaged value.
    func decrypt(_ element: XMLElement) -> [UInt8]? {
        guard let sealed = element.first("EncryptedValue"),
            let plain = Self.decrypt(sealed, key: key, cipher: commonCipher)
        else { return nil }
        guard let mac = element.first("ValueMAC") else {
            // One wrong key in 256 gives a valid padding of one byte. That leaves an odd length, which no secret has.
            let suggestsWrongKey = element.localName == "Secret" && !plain.count.isMultiple(of: 2)
            return suggestsWrongKey ? nil : plain
        }
        // The MAC may be of the ciphertext or of the plaintext.
        guard let macKey, let macHash else { return nil }
        let isIntact = [Self.cipherText(in: sealed), plain].contains {
            (try? macHash.hmac($0, key: macKey)) == Base64.decode(mac.text)
        }
        return isIntact ? plain : nil
    }

    private static func decrypt(_ sealed: XMLElement, key: [UInt8], cipher common: String) -> [UInt8]? {
        let bytes = cipherText(in: sealed)
        switch cipherName(in: sealed).nonBlank ?? common {
        case "aes128-cbc", "aes192-cbc", "aes256-cbc":
            return Cipher.decryptCBC(Array(bytes.dropFirst(16)), key: key, iv: Array(bytes.prefix(16)))
        case "tripledes-cbc":
            return Cipher.decryptTripleDES(Array(bytes.dropFirst(8)), key: key, iv: Array(bytes.prefix(8)))
        case let name where name.hasPrefix("kw-aes"): return Cipher.unwrapAES(bytes, key: key)
        default: return nil
        }
    }

    private static func derivation(in container: XMLElement) throws -> (([UInt8]) throws -> [UInt8])? {
        guard let parameters = container.descendants(where: { $0.localName == "PBKDF2-params" }).first else {
            return nil
        }
        guard let hash = hash(named: parameters.first("PRF")?.attributes["Algorithm"] ?? "sha1") else {
            throw ImportFileError(remedy: .getFileWithSharedKey) {
                "\($0) uses a key derivation that Fob does not know."
            }
        }
        let derivation = try KeyDerivation.pbkdf2(
            hash, salt: (parameters.first("Salt")?.first("Specified")?.text ?? "").base64Bytes(),
            iterations: parameters.first("IterationCount").flatMap { Int($0.text.trimmed) })
        let length = parameters.first("KeyLength").flatMap { Int($0.text.trimmed) } ?? 16
        return { Array(try derivation.derive($0).prefix(max(0, length))) }
    }

    private static func cipherText(in sealed: XMLElement) -> [UInt8] {
        Base64.decode(sealed.first("CipherData")?.first("CipherValue")?.text ?? "") ?? []
    }

    private static func cipherName(in element: XMLElement?) -> String {
        element?.first("EncryptionMethod")?.attributes["Algorithm"]?.split(separator: "#").last?.lowercased()
            ?? ""
    }

    private static func hash(named uri: String) -> Hash? {
        let hashes: [String: Hash] = [
            "sha1": .sha1, "sha224": .sha224, "sha256": .sha256, "sha384": .sha384, "sha512": .sha512,
        ]
        return hashes.first { uri.trimmed.lowercased().hasSuffix($0.key) }?.value
    }
}
