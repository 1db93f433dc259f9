import FobOTP
import FobText
import FobUnicode

/// KeePass's database format, versions 3 and 4: a header, and then encrypted XML.
struct KDBX {
    static let signature: [UInt8] = [0x03, 0xD9, 0xA2, 0x9A, 0x67, 0xFB, 0x4B, 0xB5]

    private enum HeaderField: Int {
        case cipher = 2
        case compression = 3
        case masterSeed = 4
        case transformSeed = 5
        case transformRounds = 6
        case iv = 7
        case innerKey = 8
        case startBytes = 9
        case innerCipher = 10
        case derivationParameters = 11
    }

    /// The first four bytes, in hexadecimal, of the UUIDs that name algorithms.
    private enum AlgorithmID {
        static let aes = "31c1f2e6"
        static let chaCha20 = "d6038a2b"
        static let twofish = "ad68f29f"
        static let aesDerivation = "c9d9f39a"
        static let keePassXCAESDerivation = "7c02bb82"
        static let argon2d = "ef636ddf"
        static let argon2id = "9e298b19"
    }

    private static let damagedBlock = ImportFileError.damaged("A block fails its check.")
    private static let salsa20Nonce: [UInt8] = [0xE8, 0x30, 0x09, 0x4B, 0x97, 0x20, 0x5D, 0x2A]

    let version: Int
    private let fields: [Int: [UInt8]]
    private let header: [UInt8]
    private let body: ArraySlice<UInt8>

    /// Reads the header, and finds every problem that can be found before the user is asked for a password.
    init(_ bytes: [UInt8]) throws {
        // The minor version comes between the signature and the major version.
        var reader = BinaryReader(bytes.dropFirst(Self.signature.count + 2))
        version = try reader.littleEndian(2)
        fields = try Self.readFields(&reader, lengthSize: version >= 4 ? 4 : 2)
        header = Array(bytes[..<reader.rest.startIndex])
        if version >= 4, try reader.take(32) != Hash.sha256.of(header) {
            throw ImportFileError.damaged("Its header fails its check.")
        }
        body = reader.rest
        _ = try decryptor()
        let usesBlockCipher = self[.iv].count == 16
        let hasWholeBlocks = !body.isEmpty && body.count.isMultiple(of: 16)
        if version < 4, usesBlockCipher, !hasWholeBlocks { throw ImportFileError.truncated }
    }

    private subscript(field: HeaderField) -> [UInt8] { fields[field.rawValue] ?? [] }

    func derivation() throws -> KeyDerivation {
        guard version >= 4 else {
            return try .aesRounds(
                seed: self[.transformSeed], rounds: self[.transformRounds].littleEndianNumber)
        }
        let parameters = try derivationParameters()
        func number(_ name: String) -> Int? { parameters[name]?.littleEndianNumber }
        let salt = parameters["S"] ?? []
        let id = RadixCodec.hex.encode((parameters["$UUID"] ?? []).prefix(4))
        switch id {
        case AlgorithmID.aesDerivation, AlgorithmID.keePassXCAESDerivation:
            return try .aesRounds(seed: salt, rounds: number("R"))
        case AlgorithmID.argon2d, AlgorithmID.argon2id:
            return try .argon2(
                salt: salt, kibibytes: number("M").map { $0 >> 10 }, passes: number("I"), lanes: number("P"),
                isArgon2d: id == AlgorithmID.argon2d, version: UInt32(clamping: number("V") ?? 0x13))
        default:
            throw ImportFileError(remedy: .exportAsXML) {
                "\($0) uses a key derivation that Fob does not know."
            }
        }
    }

    /// Reads KeePass's "variant dictionary": a version, and then a type, a name and a value for each entry.
    private func derivationParameters() throws -> [String: [UInt8]] {
        var reader = BinaryReader(self[.derivationParameters].dropFirst(2))
        var parameters: [String: [UInt8]] = [:]
        while try reader.littleEndian(1) != 0 {
            let name = String(decoding: try reader.take(reader.littleEndian(4)), as: UTF8.self)
            parameters[name] = try reader.take(reader.littleEndian(4))
        }
        return parameters
    }

    /// Returns the document with its protected values decrypted, or `nil` for a wrong key.
    func open(derivedKey: [UInt8]) throws -> XMLElement? {
        let seed = self[.masterSeed] + derivedKey
        guard var payload = try version >= 4 ? decryptVersion4(seed: seed) : decryptVersion3(seed: seed)
        else {
            return nil
        }
        if self[.compression].littleEndianNumber != 0 { payload = try Archive.gunzip(payload) }
        return try Self.document(
            in: payload, version: version, innerCipher: self[.innerCipher], innerKey: self[.innerKey])
    }

    /// Parses a decrypted payload. Version 4 ignores `innerCipher` and `innerKey`, since its payload starts with them.
    static func document(in payload: [UInt8], version: Int, innerCipher: [UInt8], innerKey: [UInt8]) throws
        -> XMLElement
    {
        var innerCipher = innerCipher
        var innerKey = innerKey
        var reader = BinaryReader(payload)
        if version >= 4 {
            let innerHeader = try readFields(&reader, lengthSize: 4)
            innerCipher = innerHeader[1] ?? []
            innerKey = innerHeader[2] ?? []
        }
        let document = try XMLElement.parse(Array(reader.rest))
        try decryptProtectedValues(in: document, cipher: innerCipher.littleEndianNumber, key: innerKey)
        return document
    }

    private func decryptor() throws -> (_ ciphertext: [UInt8], _ key: [UInt8]) -> [UInt8]? {
        switch RadixCodec.hex.encode(self[.cipher].prefix(4)) {
        case AlgorithmID.aes: { Cipher.decryptCBC($0, key: $1, iv: self[.iv]) }
        case AlgorithmID.chaCha20: { Cipher.chaCha20($0, key: $1, nonce: self[.iv]) }
        case AlgorithmID.twofish: { Cipher.decryptTwofish($0, key: $1, iv: self[.iv]) }
        default:
            throw ImportFileError(remedy: .useAESOrExportAsXML) {
                "\($0) uses a cipher that Fob does not know."
            }
        }
    }

    /// Version 3 encrypts a series of blocks, each with an index and a hash.
    private func decryptVersion3(seed: [UInt8]) throws -> [UInt8]? {
        guard let plaintext = try decryptor()(Array(body), Hash.sha256.of(seed)) else { return nil }
        let isRightKey = plaintext.starts(with: self[.startBytes])
        guard isRightKey else { return nil }
        var reader = BinaryReader(plaintext.dropFirst(32))
        var payload: [UInt8] = []
        while true {
            try reader.skip(4)
            let expectedHash = try reader.take(32)
            let block = try reader.take(reader.littleEndian(4))
            if block.isEmpty { return payload }
            guard try Hash.sha256.of(block) == expectedHash else { throw Self.damagedBlock }
            payload += block
        }
    }

    /// Version 4 splits the ciphertext into blocks, each with an HMAC.
    private func decryptVersion4(seed: [UInt8]) throws -> [UInt8]? {
        let baseKey = try Hash.sha512.of(seed + [1])
        func bytes(_ number: some FixedWidthInteger) -> [UInt8] {
            withUnsafeBytes(of: number.littleEndian) { Array($0) }
        }
        func mac(_ message: [UInt8], block index: UInt64) throws -> [UInt8] {
            try Hash.sha256.hmac(message, key: Hash.sha512.of(bytes(index) + baseKey))
        }
        var reader = BinaryReader(body)
        let isRightKey = try reader.take(32) == mac(header, block: .max)
        guard isRightKey else { return nil }
        var ciphertext: [UInt8] = []
        for index in UInt64(0)... {
            let expectedMAC = try reader.take(32)
            let block = try reader.take(reader.littleEndian(4))
            let actualMAC = try mac(bytes(index) + bytes(UInt32(block.count)) + block, block: index)
            guard actualMAC == expectedMAC else { throw Self.damagedBlock }
            if block.isEmpty { break }
            ciphertext += block
        }
        return try decryptor()(ciphertext, Hash.sha256.of(seed))
    }

    /// One key stream runs through all protected values in document order, including history and attachments.
    private static func decryptProtectedValues(in document: XMLElement, cipher: Int, key: [UInt8]) throws {
        let elements = document.descendants { $0.attributes["Protected"]?.isTruthy ?? false }
        let values = try elements.map { try $0.text.base64Bytes() }
        let ciphertext = Array(values.joined())
        let keyHash = try Hash.sha512.of(key)
        let plaintext: [UInt8]? =
            switch cipher {
            case 0: ciphertext
            case 2: Cipher.salsa20(ciphertext, key: try Hash.sha256.of(key), nonce: salsa20Nonce)
            case 3: Cipher.chaCha20(ciphertext, key: Array(keyHash[..<32]), nonce: Array(keyHash[32..<44]))
            default: nil
            }
        guard let plaintext else {
            throw ImportFileError(remedy: .exportAsXML) {
                "\($0) protects its values in a way that Fob does not know."
            }
        }
        var reader = BinaryReader(plaintext)
        for (element, value) in zip(elements, values) {
            element.text = String(decoding: try reader.take(value.count), as: UTF8.self)
        }
    }

    /// Reads the fields of a header, up to the one with ID 0 that ends it.
    private static func readFields(_ reader: inout BinaryReader, lengthSize: Int) throws -> [Int: [UInt8]] {
        var fields: [Int: [UInt8]] = [:]
        while fields[0] == nil {
            let id = try reader.littleEndian(1)
            fields[id] = try reader.take(reader.littleEndian(lengthSize))
        }
        return fields
    }

    /// The key in a key file, which is XML, 32 raw bytes or 64 hexadecimal digits. Any other file is hashed.
    static func key(inKeyFile bytes: [UInt8]) throws -> [UInt8] {
        if let root = try? XMLElement.parse(TextFile.utf8(Secret(bytes)).revealBytes()),
            root.name == "KeyFile",
            let data = root["Key"]?["Data"]?.text
        {
            let version = root["Meta"]?["Version"]?.text.trimmed ?? ""
            return try version.hasPrefix("2") ? data.hexBytes() : data.base64Bytes()
        }
        if bytes.count == 64, let key = try? String(decoding: bytes, as: UTF8.self).hexBytes(),
            key.count == 32
        {
            return key
        }
        return try bytes.count == 32 ? bytes : Hash.sha256.of(bytes)
    }
}
