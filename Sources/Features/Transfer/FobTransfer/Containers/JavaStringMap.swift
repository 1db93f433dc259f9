/// Reads a serialized Java `HashMap` whose keys and values are strings.
enum JavaStringMap {
    static let signature: [UInt8] = [0xAC, 0xED, 0x00, 0x05]

    /// The type codes of Java's serialization stream.
    private enum TypeCode {
        static let null: UInt8 = 0x70
        static let classDescription: UInt8 = 0x72
        static let object: UInt8 = 0x73
        static let string: UInt8 = 0x74
        static let blockData: UInt8 = 0x77
        static let endBlockData: UInt8 = 0x78
        static let longString: UInt8 = 0x7C
    }

    static func pairs(in bytes: [UInt8]) throws -> [(key: String, value: String)] {
        var reader = BinaryReader(bytes.dropFirst(signature.count))
        try reader.expect([TypeCode.object, TypeCode.classDescription])
        // The class has a name, a serial number and flags. Each of its fields has a type and a name.
        try reader.skip(reader.bigEndian(2) + 8 + 1)
        let fieldCount = try reader.bigEndian(2)
        for _ in 0..<fieldCount {
            try reader.skip(1)
            try reader.skip(reader.bigEndian(2))
        }
        try reader.expect([TypeCode.endBlockData, TypeCode.null])
        try reader.skip(4 * fieldCount)
        // A block of eight bytes holds the map's capacity and its size.
        try reader.expect([TypeCode.blockData, 8])
        try reader.skip(4)
        let count = try reader.bigEndian(4)
        // FreeOTP stores two pairs for each account.
        try ParsedEntry.checkCount(count / 2)
        return try (0..<count).map { _ in
            let key = try readString(&reader)
            return (key, try readString(&reader))
        }
    }

    private static func readString(_ reader: inout BinaryReader) throws -> String {
        let lengthSize =
            switch try reader.take(1) {
            case [TypeCode.string]: 2
            case [TypeCode.longString]: 8
            default: throw ImportFileError.damaged("A value is not a string.")
            }
        return decodeModifiedUTF8(try reader.take(reader.bigEndian(lengthSize)))
    }

    /// Java encodes each UTF-16 unit by itself, so an emoji is two sequences of three bytes. iconv has no such encoding.
    private static func decodeModifiedUTF8(_ bytes: [UInt8]) -> String {
        var units: [UInt16] = []
        var rest = bytes[...]
        while let first = rest.popFirst() {
            let continuationCount = first >= 0xE0 ? 2 : first >= 0xC0 ? 1 : 0
            var unit = UInt16(first & [0x7F, 0x1F, 0x0F][continuationCount])
            for byte in rest.prefix(continuationCount) { unit = unit << 6 | UInt16(byte & 0x3F) }
            units.append(unit)
            rest = rest.dropFirst(continuationCount)
        }
        return String(decoding: units, as: UTF16.self)
    }
}
