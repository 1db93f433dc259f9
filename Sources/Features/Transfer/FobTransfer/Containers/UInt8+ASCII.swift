/// ASCII tests for the readers that work on bytes, which is much faster than working on characters.
extension UInt8 {
    static let tab = UInt8(ascii: "\t")
    static let lineFeed = UInt8(ascii: "\n")
    static let carriageReturn = UInt8(ascii: "\r")
    static let space = UInt8(ascii: " ")
    static let quotationMark = UInt8(ascii: "\"")

    var isLineBreak: Bool { self == 0x0A || self == 0x0D }

    var isSpaceOrControl: Bool { self <= 0x20 }

    var isDigit: Bool { self >= 0x30 && self <= 0x39 }

    var isUppercase: Bool { self >= 0x41 && self <= 0x5A }

    var isLowercase: Bool { self >= 0x61 && self <= 0x7A }

    var isLetter: Bool { isUppercase || isLowercase }

    /// Whether the byte is in the base32 alphabet, in either case: a letter, or a digit from 2 to 7.
    var isBase32: Bool { isLetter || self >= 0x32 && self <= 0x37 }
}
