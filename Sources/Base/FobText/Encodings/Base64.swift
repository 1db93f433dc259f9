internal import FoundationEssentials

/// Base64 (RFC 4648). Foundation does the coding, and this adds the spellings that Foundation refuses.
package enum Base64 {
    /// Decodes either alphabet, with or without padding and line breaks. Returns `nil` for any other character.
    package static func decode(_ text: String) -> [UInt8]? {
        var symbols = text.utf8.compactMap(standardSymbol)
        let byteCount = symbols.count * 6 / 8
        // Foundation takes only whole groups of four. "A" stands for zero bits, which are cut off again below.
        while !symbols.count.isMultiple(of: 4) { symbols.append(UInt8(ascii: "A")) }
        return Data(base64Encoded: Data(symbols)).map { Array($0.prefix(byteCount)) }
    }

    /// Encodes in the standard alphabet, with padding.
    package static func encode(_ bytes: [UInt8]) -> String { Data(bytes).base64EncodedString() }

    /// The byte in the standard alphabet, or `nil` for padding, spaces and control characters.
    private static func standardSymbol(_ byte: UInt8) -> UInt8? {
        switch Unicode.Scalar(byte) {
        case "\0"..." ", "=": nil
        case "-": UInt8(ascii: "+")
        case "_": UInt8(ascii: "/")
        default: byte
        }
    }
}
