import FobOTP

/// The permanent 16-byte identifier of a record.
package struct RecordID: Hashable, Comparable, Sendable, CustomStringConvertible {
    private let high: UInt64
    private let low: UInt64

    /// The id for a kind that has only one record. It is fixed, because every device must write to the same
    /// record.
    package static let only = RecordID(high: 0, low: 0)

    package init(high: UInt64, low: UInt64) {
        self.high = high
        self.low = low
    }

    /// Parses the text that ``description`` returns, and no other spelling.
    package init?(_ text: String) {
        guard let bytes = try? Secret(hex: text), let id = try? ByteReader.read(bytes, with: { try $0.id() }),
            id.description == text
        else { return nil }
        self = id
    }

    /// Derives an id from a name, for something that has no record, such as an account on a security key.
    package init(derivedFrom name: [UInt8]) {
        self = (try? ByteReader.read(Sodium.hash(Secret(name), count: 16)) { try $0.id() }) ?? .only
    }

    package static func random() -> RecordID {
        RecordID(derivedFrom: Sodium.random(16))
    }

    /// The id that a record gets if it is restored after this id was purged. Every computer derives the same
    /// one.
    var next: RecordID { RecordID(derivedFrom: bytes) }

    package var bytes: [UInt8] { withUnsafeBytes(of: (high.bigEndian, low.bigEndian)) { Array($0) } }

    package var description: String { RadixCodec.hex.encode(bytes) }

    /// The first digits of the id, which are enough for a user to tell records apart.
    package var short: String { String(description.prefix(Self.shortLength)) }

    package static let shortLength = 8

    package static func < (left: RecordID, right: RecordID) -> Bool {
        (left.high, left.low) < (right.high, right.low)
    }
}
