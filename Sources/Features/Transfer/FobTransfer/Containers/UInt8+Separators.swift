/// The bytes that separate fields and lines in the text formats.
extension UInt8 {
    static let tab = UInt8(ascii: "\t")
    static let lineFeed = UInt8(ascii: "\n")
    static let carriageReturn = UInt8(ascii: "\r")
    static let space = UInt8(ascii: " ")
    static let quotationMark = UInt8(ascii: "\"")

    var isLineBreak: Bool { self == 0x0A || self == 0x0D }

    var isSpaceOrControl: Bool { self <= 0x20 }
}
