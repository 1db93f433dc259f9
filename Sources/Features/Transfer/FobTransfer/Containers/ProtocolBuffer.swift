/// A protocol buffer message with varint and length-delimited fields, the two kinds that Google's transfer links use.
struct ProtocolBuffer {
    private var numbers: [UInt64: UInt64] = [:]
    private var strings: [UInt64: [[UInt8]]] = [:]

    init(parsing bytes: [UInt8]) throws {
        var reader = BinaryReader(bytes)
        while !reader.rest.isEmpty {
            let key = try Self.varint(&reader)
            switch key & 7 {
            case 0: numbers[key >> 3] = try Self.varint(&reader)
            case 2:
                strings[key >> 3, default: []].append(try reader.take(Int(clamping: Self.varint(&reader))))
            // Fields of a fixed size are not used, but a later version could add some.
            case 1: try reader.skip(8)
            case 5: try reader.skip(4)
            default: throw ImportFileError.damaged("A field has an unknown type.")
            }
        }
    }

    func number(_ field: UInt64) -> UInt64 { numbers[field] ?? 0 }

    func repeated(_ field: UInt64) -> [[UInt8]] { strings[field] ?? [] }

    func bytes(_ field: UInt64) -> [UInt8] { repeated(field).last ?? [] }

    func text(_ field: UInt64) -> String { String(decoding: bytes(field), as: UTF8.self) }

    static func field(_ field: UInt64, number: UInt64) -> [UInt8] { varint(field << 3) + varint(number) }

    static func field(_ field: UInt64, bytes: [UInt8]) -> [UInt8] {
        varint(field << 3 | 2) + varint(UInt64(bytes.count)) + bytes
    }

    private static func varint(_ number: UInt64) -> [UInt8] {
        number < 0x80 ? [UInt8(number)] : [UInt8(number & 0x7F) | 0x80] + varint(number >> 7)
    }

    private static func varint(_ reader: inout BinaryReader) throws -> UInt64 {
        var number: UInt64 = 0
        for shift in stride(from: 0, to: 70, by: 7) {
            let byte = try reader.bigEndian(1)
            number |= UInt64(byte & 0x7F) << shift
            if byte < 0x80 { return number }
        }
        throw ImportFileError.damaged("A number is too long.")
    }
}
