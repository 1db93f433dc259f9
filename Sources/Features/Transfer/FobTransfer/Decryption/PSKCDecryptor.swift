import FobOTP
import FobText

/// Opens the encrypted values of a PSKC file, by a key from a password or one that was handed over in hexadecimal.
struct PSKCDecryptor {
    private let key: [UInt8]
    private let macKey: [UInt8]?
    private let macHash: Hash?
    /// Some makers name the cipher once, for the whole file.
    private let commonCipher: String

    /// `nil` if nothing is encrypted.
    init?(for container: XMLElement, in file: ImportFile, with context: ImportContext) throws {
        let sealed = container.descendants { $0.first("EncryptedValue") != nil }.prefix(3)
        guard !sealed.isEmpty else { return nil }
        if container.first("EncryptionKey")?.first("X509Data") != nil {
            throw ImportFileError(
                "is encrypted to a certificate. Have pskc2pskc or its maker give you one with a password.")
        }
        let ciphers = sealed.map { Self.cipherName(in: $0.first("EncryptedValue")) }
        guard ciphers.allSatisfy({ $0.isEmpty || $0.contains("aes") || $0 == "tripledes-cbc" }) else {
            throw ImportFileError(
                "uses a cipher that Fob lacks. Have pskc2pskc or its maker give you one with AES.")
        }
        let derivation = try Self.derivation(in: container)
        do {
            self = try context.unlock(file) { password in
                let key =
                    try derivation?(password)
                    ?? (try? Secret(hex: String(decoding: password, as: UTF8.self)))?.revealBytes()
                return key.map { PSKCDecryptor(key: $0, container: container) }.flatMap { decryptor in
                    sealed.contains { decryptor.open($0) != nil } ? decryptor : nil
                }
            }
        } catch let problem as ImportFileError where problem.category == .locked && derivation == nil {
            throw ImportFileError(
                "\(problem.predicate) It is the key that came with the file, in hexadecimal.", code: .locked
            )
        }
    }

    private init(key: [UInt8], container: XMLElement) {
        self.key = key
        commonCipher = Self.cipherName(in: container.first("EncryptionKey"))
        let method = container.first("MACMethod") ?? container.first("MACAlgorithm")
        macHash = method.flatMap { Self.hash(named: $0.attributes["Algorithm"] ?? $0.text) }
        // Drafts of the standard have one key for both.
        if let sealed = method?.first("MACKey") {
            macKey = Self.decrypt(sealed, key: key, cipher: commonCipher)
        } else {
            macKey = key
        }
    }

    /// `nil` for a wrong key or damage.
    func open(_ datum: XMLElement) -> [UInt8]? {
        guard let sealed = datum.first("EncryptedValue"),
            let plain = Self.decrypt(sealed, key: key, cipher: commonCipher)
        else { return nil }
        guard let mac = datum.first("ValueMAC") else {
            // One wrong key in 256 passes for a padding of one byte, which no secret has.
            return plain.count % 2 == 0 || datum.localName != "Secret" ? plain : nil
        }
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
            throw ImportFileError(
                "uses a key derivation that Fob does not know. Ask its maker for one with a shared key.")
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

    private static func hash(named address: String) -> Hash? {
        let hashes: [String: Hash] = [
            "sha1": .sha1, "sha224": .sha224, "sha256": .sha256, "sha384": .sha384, "sha512": .sha512,
        ]
        return hashes.first { address.trimmed.lowercased().hasSuffix($0.key) }?.value
    }
}
