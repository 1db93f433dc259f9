import FobOTP
import FobText

/// One account's part of the reply to CALCULATE or CALCULATE ALL.
struct OATHCalculation: Equatable {
    let tag: UInt8
    let digits: Int
    /// The HMAC, whole or truncated. It is empty if the key calculated nothing.
    let bytes: [UInt8]

    static let possibleDigits = 4...10

    /// The code, or `nil` if the key gave none or an impossible number of digits.
    func text(isSteam: Bool) -> String? {
        guard !bytes.isEmpty, Self.possibleDigits.contains(digits) else { return nil }
        let value =
            tag == OATHTag.fullResponse
            ? bytes.withUnsafeBytes { Generator.truncate($0) } : UInt64(bigEndian: bytes) & 0x7FFF_FFFF
        return isSteam ? Generator.steamCode(of: value) : Generator.decimalCode(of: value, digits: digits)
    }
}

extension OATHCalculation {
    init(_ item: TLV) throws(KeyError) {
        let validLengths: [Int] =
            switch item.tag {
            case OATHTag.fullResponse: [21, 33, 65]
            case OATHTag.truncatedResponse: [5]
            case OATHTag.counterBased, OATHTag.needsTouch: [1]
            default: []
            }
        guard validLengths.contains(item.value.count) else { throw .malformedReply }
        self.init(tag: item.tag, digits: Int(item.value[0]), bytes: Array(item.value.dropFirst()))
    }
}
