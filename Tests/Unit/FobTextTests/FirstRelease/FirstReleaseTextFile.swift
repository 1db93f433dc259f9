// The text decoder as release 0.1.0 had it, unchanged, for FirstReleaseTests to compare with.

import FobOTP

/// Text as editors really save it.
enum FirstReleaseTextFile {
    /// The contents as UTF-8 without a byte-order mark, from UTF-8, UTF-16 or Windows-1252.
    static func utf8(_ contents: Secret) -> Secret {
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
