import FobOTP

/// Sixteen random bytes that name a record for ever.
package struct RecordID: Hashable, Comparable, Sendable, CustomStringConvertible {
    private let high: UInt64
    private let low: UInt64

    /// The id of a kind that has one record, which every device must agree on.
    package static let only = RecordID(high: 0, low: 0)

    package init(high: UInt64, low: UInt64) {
        self.high = high
        self.low = low
    }

    /// Reads what ``description`` gives.
    package init?(_ text: String) {
        guard let bytes = try? Secret(hex: text), let id = try? ByteReader.read(bytes, with: { try $0.id() }),
            id.description == text
        else { return nil }
        self = id
    }

    /// For what has a name but no record, such as an account on a security key.
    package init(derivedFrom name: [UInt8]) {
        self = (try? ByteReader.read(Sodium.hash(Secret(name), count: 16)) { try $0.id() }) ?? .only
    }

    package static func random() -> RecordID {
        RecordID(derivedFrom: Sodium.random(16))
    }

    /// Where a record lives on once this id is purged. Every computer arrives at the same one.
    var next: RecordID { RecordID(derivedFrom: bytes) }

    package var bytes: [UInt8] { withUnsafeBytes(of: (high.bigEndian, low.bigEndian)) { Array($0) } }

    package var description: String { RadixCodec.hex.encode(bytes) }

    /// Enough of the id to tell records apart.
    package var short: String { String(description.prefix(Self.shortLength)) }

    package static let shortLength = 8

    package static func < (left: RecordID, right: RecordID) -> Bool {
        (left.high, left.low) < (right.high, right.low)
    }
}
