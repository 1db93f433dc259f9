import FobOTP
import FobText
import FobUnicode

/// KeePass's encrypted wrapping of its XML, in versions 3 and 4.
struct KDBX {
    static let signature: [UInt8] = [0x03, 0xD9, 0xA2, 0x9A, 0x67, 0xFB, 0x4B, 0xB5]

    private enum Field: Int {
        case cipher = 2
        case compression, masterSeed, transformSeed, rounds, iv, innerKey, startBytes, innerCipher, derivation
    }

    let version: Int
    private let fields: [Int: [UInt8]]
    private let header: [UInt8]
    private let body: ArraySlice<UInt8>

    init(_ bytes: [UInt8]) throws {
        var reader = BinaryReader(bytes.dropFirst(Self.signature.count + 2))
        version = try reader.littleEndian(2)
        fields = try Self.fields(&reader, lengthSize: version >= 4 ? 4 : 2)
        header = Array(bytes[..<reader.rest.startIndex])
        if version >= 4, try reader.take(32) != Hash.sha256.of(header) {
            throw ImportFileError.damaged("its header fails its check")
        }
        body = reader.rest
        _ = try decryptor()
        if version < 4, self[.iv].count == 16, body.count % 16 != 0 || body.isEmpty {
            throw ImportFileError.truncated
        }
    }

    private subscript(field: Field) -> [UInt8] { fields[field.rawValue] ?? [] }

    func derivation() throws -> KeyDerivation {
        guard version >= 4 else {
            return try .aesRounds(seed: self[.transformSeed], rounds: self[.rounds].littleEndianNumber)
        }
        var (reader, values) = (BinaryReader(self[.derivation].dropFirst(2)), [String: [UInt8]]())
        while try reader.littleEndian(1) != 0 {
            let name = String(decoding: try reader.take(reader.littleEndian(4)), as: UTF8.self)
            values[name] = try reader.take(reader.littleEndian(4))
        }
        func number(_ name: String) -> Int? { values[name]?.littleEndianNumber }
        switch RadixCodec.hex.encode((values["$UUID"] ?? []).prefix(4)) {
        case "c9d9f39a", "7c02bb82": return try .aesRounds(seed: values["S"] ?? [], rounds: number("R"))
        case let id where id == "ef636ddf" || id == "9e298b19":
            return try .argon2(
                salt: values["S"] ?? [], kibibytes: number("M").map { $0 >> 10 }, passes: number("I"),
                lanes: number("P"),
                isD: id == "ef636ddf", version: UInt32(clamping: number("V") ?? 0x13))
        default:
            throw ImportFileError("uses a key derivation that Fob does not know. Export it as XML instead.")
        }
    }

    /// The document with its protected values in the clear, or `nil` for a wrong key.
    func open(derivedKey: [UInt8]) throws -> XMLElement? {
        let seed = self[.masterSeed] + derivedKey
        guard var payload = try version >= 4 ? openVersion4(seed: seed) : openVersion3(seed: seed) else {
            return nil
        }
        if self[.compression].littleEndianNumber != 0 { payload = try Archive.gunzip(payload) }
        return try Self.document(
            in: payload, version: version, innerCipher: self[.innerCipher], innerKey: self[.innerKey])
    }

    /// Version 4 has the inner cipher and its key at the start of the payload.
    static func document(in payload: [UInt8], version: Int, innerCipher: [UInt8], innerKey: [UInt8]) throws
        -> XMLElement
    {
        var (innerCipher, innerKey) = (innerCipher, innerKey)
        var reader = BinaryReader(payload)
        if version >= 4 {
            let inner = try Self.fields(&reader, lengthSize: 4)
            (innerCipher, innerKey) = (inner[1] ?? [], inner[2] ?? [])
        }
        let document = try XMLElement.parse(Array(reader.rest))
        try Self.unprotect(document, cipher: innerCipher.littleEndianNumber, key: innerKey)
        return document
    }

    private func decryptor() throws -> (_ text: [UInt8], _ key: [UInt8]) -> [UInt8]? {
        switch RadixCodec.hex.encode(self[.cipher].prefix(4)) {
        case "31c1f2e6": { Cipher.decryptCBC($0, key: $1, iv: self[.iv]) }
        case "d6038a2b": { Cipher.chaCha20($0, key: $1, nonce: self[.iv]) }
        case "ad68f29f": { Cipher.decryptTwofish($0, key: $1, iv: self[.iv]) }
        default:
            throw ImportFileError(
                "uses a cipher that Fob lacks. Change it to AES, or export it as XML.")
        }
    }

    private func openVersion3(seed: [UInt8]) throws -> [UInt8]? {
        guard let plain = try decryptor()(Array(body), Hash.sha256.of(seed)),
            plain.starts(with: self[.startBytes])
        else { return nil }
        var (reader, payload) = (BinaryReader(plain.dropFirst(32)), [UInt8]())
        while true {
            let (_, hash, block) = try (reader.take(4), reader.take(32), reader.take(reader.littleEndian(4)))
            if block.isEmpty { return payload }
            guard try Hash.sha256.of(block) == hash else {
                throw ImportFileError.damaged("a block fails its check")
            }
            payload += block
        }
    }

    private func openVersion4(seed: [UInt8]) throws -> [UInt8]? {
        let base = try Hash.sha512.of(seed + [1])
        func bytes(_ number: some FixedWidthInteger) -> [UInt8] {
            withUnsafeBytes(of: number.littleEndian) { Array($0) }
        }
        func mac(_ message: [UInt8], block index: UInt64) throws -> [UInt8] {
            try Hash.sha256.hmac(message, key: Hash.sha512.of(bytes(index) + base))
        }
        var (reader, sealed) = (BinaryReader(body), [UInt8]())
        guard try reader.take(32) == mac(header, block: .max) else { return nil }
        for index in UInt64(0)... {
            let (expected, block) = try (reader.take(32), reader.take(reader.littleEndian(4)))
            guard try mac(bytes(index) + bytes(UInt32(block.count)) + block, block: index) == expected else {
                throw ImportFileError.damaged("a block fails its check")
            }
            if block.isEmpty { break }
            sealed += block
        }
        return try decryptor()(sealed, Hash.sha256.of(seed))
    }

    /// One key stream runs through all protected values in document order, history and attachments included.
    private static func unprotect(_ document: XMLElement, cipher: Int, key: [UInt8]) throws {
        let elements = document.descendants { $0.attributes["Protected"]?.isTruthy == true }
        let values = try elements.map { try $0.text.base64Bytes() }
        let (joined, hash) = (Array(values.joined()), try Hash.sha512.of(key))
        let plain: [UInt8]? =
            switch cipher {
            case 0: joined
            case 2:
                Cipher.salsa20(
                    joined, key: try Hash.sha256.of(key),
                    nonce: [0xE8, 0x30, 0x09, 0x4B, 0x97, 0x20, 0x5D, 0x2A])
            case 3: Cipher.chaCha20(joined, key: Array(hash[..<32]), nonce: Array(hash[32..<44]))
            default: nil
            }
        guard let plain else {
            throw ImportFileError("protects its values in a way that Fob does not know. Export it as XML.")
        }
        var reader = BinaryReader(plain)
        for (element, value) in zip(elements, values) {
            element.text = String(decoding: try reader.take(value.count), as: UTF8.self)
        }
    }

    private static func fields(_ reader: inout BinaryReader, lengthSize: Int) throws -> [Int: [UInt8]] {
        var fields: [Int: [UInt8]] = [:]
        while fields[0] == nil {
            let id = try reader.littleEndian(1)
            fields[id] = try reader.take(reader.littleEndian(lengthSize))
        }
        return fields
    }

    /// What a key file adds to the key: XML, 32 raw bytes or 64 hexadecimal digits, else the hash of anything.
    static func key(inKeyFile bytes: [UInt8]) throws -> [UInt8] {
        if let root = try? XMLElement.parse(TextFile.utf8(Secret(bytes)).revealBytes()),
            root.name == "KeyFile",
            let data = root["Key"]?["Data"]?.text
        {
            return try root["Meta"]?["Version"]?.text.trimmed.hasPrefix("2") == true
                ? data.hexBytes() : data.base64Bytes()
        }
        if bytes.count == 64, let key = try? String(decoding: bytes, as: UTF8.self).hexBytes(),
            key.count == 32
        {
            return key
        }
        return try bytes.count == 32 ? bytes : Hash.sha256.of(bytes)
    }
}
