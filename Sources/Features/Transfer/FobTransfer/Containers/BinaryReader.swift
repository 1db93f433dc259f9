/// Reads another app's binary file. Reading past the end throws an error, and never traps.
struct BinaryReader {
    private(set) var rest: ArraySlice<UInt8>

    init(_ bytes: ArraySlice<UInt8>) { rest = bytes }

    init(_ bytes: [UInt8]) { rest = bytes[...] }

    mutating func take(_ count: Int) throws -> [UInt8] {
        guard (0...rest.count).contains(count) else { throw ImportFileError.truncated }
        defer { rest = rest.dropFirst(count) }
        return Array(rest.prefix(count))
    }

    mutating func skip(_ count: Int) throws { _ = try take(count) }

    mutating func bigEndian(_ size: Int) throws -> Int { try take(size).reversed().littleEndianNumber }

    mutating func littleEndian(_ size: Int) throws -> Int { try take(size).littleEndianNumber }

    mutating func expect(_ bytes: [UInt8]) throws {
        guard try take(bytes.count) == bytes else {
            throw ImportFileError.damaged("Its structure is not as expected.")
        }
    }
}

extension BidirectionalCollection<UInt8> {
    /// The first eight bytes as an unsigned number, clamped to `Int.max`.
    var littleEndianNumber: Int {
        Int(clamping: prefix(8).reversed().reduce(UInt64(0)) { $0 << 8 | UInt64($1) })
    }
}
