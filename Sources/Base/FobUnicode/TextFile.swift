import FobOTP

/// Text as editors really save it.
package enum TextFile {
    /// The contents as UTF-8 without a byte-order mark, from UTF-8, UTF-16 or Windows-1252.
    package static func utf8(_ contents: Secret) -> Secret {
        contents.withUnsafeBytes { bytes in
            if bytes.starts(with: [0xEF, 0xBB, 0xBF]) { return contents[3..<bytes.count] }
            if let (isBigEndian, start) = utf16Layout(bytes) {
                let units = stride(from: start, to: bytes.count - 1, by: 2).lazy.map { index in
                    let unit = UInt16(bytes[index]) << 8 | UInt16(bytes[index + 1])
                    return isBigEndian ? unit : unit.byteSwapped
                }
                return transcoded(utf16: units)
            }
            let isInvalid =
                bytes.contains { $0 >= 0x80 }
                && transcode(bytes.makeIterator(), from: UTF8.self, to: UTF8.self, stoppingOnError: true) {
                    _ in
                }
            return isInvalid ? transcoded(utf16: bytes.lazy.map(windows1252)) : contents
        }
    }

    /// The first line, without its ending.
    package static func firstLine(_ contents: Secret) -> Secret {
        let text = utf8(contents)
        return text[0..<text.withUnsafeBytes { $0.firstIndex { $0 == 0x0A || $0 == 0x0D } ?? $0.count }]
    }

    /// The lines of `text`, whichever ending they have.
    package static func lines(_ text: String) -> [String] {
        var lines: [String] = []
        var rest = text.utf8[...]
        while let end = rest.firstIndex(where: { $0 == 0x0A || $0 == 0x0D }) {
            lines.append(String(Substring(rest[..<end])))
            rest = rest[end...].dropFirst(rest[end...].starts(with: [0x0D, 0x0A]) ? 2 : 1)
        }
        return lines + [String(Substring(rest))]
    }

    /// Whether the contents start as text does: with hardly any control characters.
    package static func isText(_ contents: Secret) -> Bool {
        utf8(contents[0..<4096]).withUnsafeBytes { bytes in
            bytes.count { $0 < 0x20 && !(0x09...0x0D).contains($0) } * 50 <= bytes.count
        }
    }

    /// Without a mark, UTF-16 shows in the zero halves of its first two characters.
    private static func utf16Layout(_ bytes: UnsafeRawBufferPointer) -> (isBigEndian: Bool, start: Int)? {
        if bytes.starts(with: [0xFF, 0xFE]) { return (false, 2) }
        if bytes.starts(with: [0xFE, 0xFF]) { return (true, 2) }
        switch bytes.prefix(4).map({ $0 == 0 }) {
        case [false, true, false, true]: return (false, 0)
        case [true, false, true, false]: return (true, 0)
        default: return nil
        }
    }

    private static func transcoded(utf16 units: some Sequence<UInt16>) -> Secret {
        var output = SecretBuilder()
        _ = transcode(units.makeIterator(), from: UTF16.self, to: UTF8.self, stoppingOnError: false) {
            output.append($0)
        }
        return output.secret
    }

    private static let windowsPunctuation = Array(
        "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".utf16)

    private static func windows1252(_ byte: UInt8) -> UInt16 {
        (0x80..<0xA0).contains(byte) ? windowsPunctuation[Int(byte) - 0x80] : UInt16(byte)
    }
}
