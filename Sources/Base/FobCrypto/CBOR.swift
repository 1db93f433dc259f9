import FobText

/// As much of CBOR as CTAP uses. Maps keep their order, so callers write them canonically.
package indirect enum CBOR: Equatable, Sendable {
    case number(Int)
    case bytes([UInt8])
    case text(String)
    case array([CBOR])
    /// Keys and values in turn.
    case map([CBOR])
    case bool(Bool)

    private static let malformed = Failure("The security key's answer is malformed. Try another key.")

    package var encoded: [UInt8] {
        switch self {
        case .number(let value): value < 0 ? Self.head(1, ~value) : Self.head(0, value)
        case .bytes(let bytes): Self.head(2, bytes.count) + bytes
        case .text(let text): Self.head(3, text.utf8.count) + text.utf8
        case .array(let items): Self.head(4, items.count) + items.flatMap(\.encoded)
        case .map(let items): Self.head(5, items.count / 2) + items.flatMap(\.encoded)
        case .bool(let value): [value ? 0xF5 : 0xF4]
        }
    }

    /// Takes one item off the front.
    package init(reading rest: inout ArraySlice<UInt8>, depth: Int = 0) throws {
        func take(_ count: Int) throws -> ArraySlice<UInt8> {
            guard count <= rest.count else { throw Self.malformed }
            defer { rest = rest.dropFirst(count) }
            return rest.prefix(count)
        }
        guard depth < 8, let first = try take(1).first, first & 31 < 28,
            let value = try first & 31 < 24
                ? Int(first & 31)
                : Int(exactly: take(1 << Int(first & 31 - 24)).reduce(UInt64(0)) { $0 << 8 | UInt64($1) })
        else { throw Self.malformed }
        switch first >> 5 {
        case 0: self = .number(value)
        case 1: self = .number(~value)
        case 2: self = .bytes(Array(try take(value)))
        case 3: self = .text(String(decoding: try take(value), as: UTF8.self))
        case 4 where value <= rest.count:
            self = .array(try (0..<value).map { _ in try CBOR(reading: &rest, depth: depth + 1) })
        case 5 where value <= rest.count:
            self = .map(try (0..<2 * value).map { _ in try CBOR(reading: &rest, depth: depth + 1) })
        case 7 where first == 0xF4 || first == 0xF5: self = .bool(first == 0xF5)
        default: throw Self.malformed
        }
    }

    package init(_ bytes: [UInt8]) throws {
        var rest = bytes[...]
        try self.init(reading: &rest)
    }

    package subscript(key: CBOR) -> CBOR? {
        guard case .map(let items) = self else { return nil }
        return stride(from: 0, to: items.count - 1, by: 2).first { items[$0] == key }.map { items[$0 + 1] }
    }

    package var asBytes: [UInt8]? { if case .bytes(let bytes) = self { bytes } else { nil } }
    package var asNumber: Int? { if case .number(let number) = self { number } else { nil } }

    private static func head(_ major: UInt8, _ value: Int) -> [UInt8] {
        guard value >= 24 else { return [major << 5 | UInt8(value)] }
        let power = [0, 1, 2].first { value >> (8 << $0) == 0 } ?? 3
        return [major << 5 | UInt8(24 + power)] + value.bigEndianBytes.suffix(1 << power)
    }
}

extension CBOR: ExpressibleByDictionaryLiteral, ExpressibleByIntegerLiteral, ExpressibleByStringLiteral {
    package init(dictionaryLiteral pairs: (CBOR, CBOR)...) { self = .map(pairs.flatMap { [$0, $1] }) }
    package init(integerLiteral value: Int) { self = .number(value) }
    package init(stringLiteral text: String) { self = .text(text) }
}
