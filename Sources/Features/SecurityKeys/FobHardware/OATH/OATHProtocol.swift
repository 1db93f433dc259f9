/// The instructions of Yubico's OATH protocol (YKOATH).
enum OATHInstruction: UInt8 {
    case put = 0x01
    case delete = 0x02
    case setCode = 0x03
    case reset = 0x04
    case rename = 0x05
    case list = 0xA1
    case calculate = 0xA2
    case validate = 0xA3
    case calculateAll = 0xA4
    case sendRemaining = 0xA5
}

/// The tags in that protocol's commands and replies.
enum OATHTag {
    static let name: UInt8 = 0x71
    static let nameList: UInt8 = 0x72
    static let key: UInt8 = 0x73
    static let challenge: UInt8 = 0x74
    static let fullResponse: UInt8 = 0x75
    static let truncatedResponse: UInt8 = 0x76
    /// Stands in for the code of an HOTP account, in the reply to CALCULATE ALL.
    static let counterBased: UInt8 = 0x77
    static let property: UInt8 = 0x78
    static let version: UInt8 = 0x79
    static let initialCounter: UInt8 = 0x7A
    static let algorithm: UInt8 = 0x7B
    /// Stands in for the code of an account that needs a touch, in the reply to CALCULATE ALL.
    static let needsTouch: UInt8 = 0x7C
}

/// The upper half of a credential's type byte. The lower half is its algorithm.
enum OATHType {
    static let hotp: UInt8 = 0x10
    static let totp: UInt8 = 0x20
}
