import FobOTP
import FobText

/// A tag and its value.
struct TLV {
    let tag: UInt8
    let value: [UInt8]

    static func list(_ bytes: [UInt8]) throws(KeyError) -> [TLV] {
        var rest = bytes[...]
        var items: [TLV] = []
        while let tag = rest.popFirst() {
            // A length above 127 is 0x81 or 0x82, followed by one or two bytes.
            guard let first = rest.popFirst(), first != 0x80, first <= 0x82 else { throw .malformedReply }
            let lengthByteCount = first > 0x80 ? Int(first - 0x80) : 0
            let count = lengthByteCount == 0 ? Int(first) : Int(bigEndian: rest.prefix(lengthByteCount))
            guard rest.count >= lengthByteCount + count else { throw .malformedReply }
            items.append(TLV(tag: tag, value: Array(rest.dropFirst(lengthByteCount).prefix(count))))
            rest = rest.dropFirst(lengthByteCount + count)
        }
        return items
    }
}

extension [TLV] {
    subscript(tag tag: UInt8) -> [UInt8]? { first { $0.tag == tag }?.value }
}

extension SecretBuilder {
    /// One byte is enough for the length of any value that a key accepts.
    mutating func append(tag: UInt8, _ prefix: [UInt8], _ secret: Secret = Secret([])) {
        append([tag, UInt8(truncatingIfNeeded: prefix.count + secret.count)] + prefix)
        append(secret)
    }
}
