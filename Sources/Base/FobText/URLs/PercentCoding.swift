/// Percent-encoding. Decoding accepts the malformed escapes of real links, which general URL parsers refuse.
package enum PercentCoding {
    /// Escapes all but the unreserved characters of RFC 3986.
    package static func encode(_ text: String) -> String {
        var result = ""
        for byte in text.utf8 {
            switch Unicode.Scalar(byte) {
            case "A"..."Z", "a"..."z", "0"..."9", "-", ".", "_", "~":
                result.unicodeScalars.append(Unicode.Scalar(byte))
            default: result += "%" + byte.hexDigits.uppercased()
            }
        }
        return result
    }

    /// A `%` that starts no escape is literal. A result that is not UTF-8 is read as Latin-1, which old servers write.
    package static func decode(_ text: some Sequence<UInt8>, plusIsSpace: Bool = false) -> String {
        var bytes: [UInt8] = []
        var rest = ArraySlice(text)
        while let byte = rest.popFirst() {
            if byte == UInt8(ascii: "%"), let escaped = hexByte(rest.prefix(2)) {
                bytes.append(escaped)
                rest = rest.dropFirst(2)
            } else {
                bytes.append(plusIsSpace && byte == UInt8(ascii: "+") ? UInt8(ascii: " ") : byte)
            }
        }
        return String(validating: bytes, as: UTF8.self)
            ?? String(String.UnicodeScalarView(bytes.map(Unicode.Scalar.init)))
    }

    private static func hexByte(_ pair: ArraySlice<UInt8>) -> UInt8? {
        let digits = pair.compactMap { Character(Unicode.Scalar($0)).hexDigitValue }
        return digits.count == 2 ? UInt8(digits[0] << 4 | digits[1]) : nil
    }
}
