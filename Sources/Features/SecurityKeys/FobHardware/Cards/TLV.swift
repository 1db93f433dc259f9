import FobOTP
import FobText

/// A tag and its value.
struct TLV {
    let tag: UInt8
    let value: [UInt8]

    static func list(_ bytes: [UInt8]) throws(KeyError) -> [TLV] {
        var (rest, items) = (bytes[...], [TLV]())
        while let tag = rest.popFirst() {
            guard let first = rest.popFirst(), first != 0x80, first <= 0x82 else { throw .malformedReply }
            let extra = first > 0x80 ? Int(first - 0x80) : 0
            let count = extra == 0 ? Int(first) : Int(bigEndian: rest.prefix(extra))
            guard rest.count >= extra + count else { throw .malformedReply }
            items.append(TLV(tag: tag, value: Array(rest.dropFirst(extra).prefix(count))))
            rest = rest.dropFirst(extra + count)
        }
        return items
    }
}

extension [TLV] {
    subscript(tag tag: UInt8) -> [UInt8]? { first { $0.tag == tag }?.value }
}

extension SecretBuilder {
    /// No value that a key takes needs a longer length than one byte.
    mutating func append(tag: UInt8, _ prefix: [UInt8], _ secret: Secret = Secret([])) {
        append([tag, UInt8(truncatingIfNeeded: prefix.count + secret.count)] + prefix)
        append(secret)
    }
}
