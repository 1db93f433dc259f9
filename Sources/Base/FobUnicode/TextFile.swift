import FobOTP
import Glibc

/// Reads text in the encodings that editors save it in, without letting it leave locked memory.
///
/// A passphrase file is read this way before its key is derived, so these rules are part of the vault's format.
package enum TextFile {
    /// The contents as UTF-8 without a byte-order mark, from UTF-8, UTF-16 or Windows-1252.
    package static func utf8(_ contents: Secret) -> Secret {
        contents.withUnsafeBytes { bytes in
            if bytes.starts(with: [0xEF, 0xBB, 0xBF]) { return contents[3..<bytes.count] }
            if let layout = UTF16Layout(detectedIn: bytes) { return convertUTF16(bytes, layout: layout) }
            if isValidUTF8(bytes) { return contents }
            // If iconv fails, the text stays invalid UTF-8, which is never accepted as a passphrase.
            return convertWindows1252(bytes) ?? contents
        }
    }

    /// The first line, without its line ending.
    package static func firstLine(_ contents: Secret) -> Secret {
        let text = utf8(contents)
        let end = text.withUnsafeBytes { $0.firstIndex(where: isLineEnding) ?? $0.count }
        return text[0..<end]
    }

    /// The lines of `text`, which may end in LF, CR or CRLF.
    package static func lines(_ text: String) -> [String] {
        var lines: [String] = []
        var rest = text.utf8[...]
        while let end = rest.firstIndex(where: isLineEnding) {
            lines.append(String(Substring(rest[..<end])))
            let endingLength = rest[end...].starts(with: [0x0D, 0x0A]) ? 2 : 1
            rest = rest[end...].dropFirst(endingLength)
        }
        return lines + [String(Substring(rest))]
    }

    /// Whether the contents look like text: at most one in 50 of the first bytes is a control character.
    package static func isText(_ contents: Secret) -> Bool {
        utf8(contents[0..<4096]).withUnsafeBytes { bytes in
            let controlCount = bytes.count { $0 < 0x20 && !(0x09...0x0D).contains($0) }
            return controlCount * 50 <= bytes.count
        }
    }

    private static func isLineEnding(_ byte: UInt8) -> Bool { byte == 0x0A || byte == 0x0D }

    private static func isValidUTF8(_ bytes: UnsafeRawBufferPointer) -> Bool {
        if bytes.allSatisfy({ $0 < 0x80 }) { return true }
        let hadError = transcode(bytes.makeIterator(), from: UTF8.self, to: UTF8.self, stoppingOnError: true)
        {
            _ in
        }
        return !hadError
    }

    /// The standard library converts this, because it replaces a lone surrogate with U+FFFD where iconv would stop.
    /// An odd last byte is dropped.
    private static func convertUTF16(_ bytes: UnsafeRawBufferPointer, layout: UTF16Layout) -> Secret {
        let units = stride(from: layout.markLength, to: bytes.count - 1, by: 2).lazy.map { index in
            let unit = UInt16(bytes[index]) << 8 | UInt16(bytes[index + 1])
            return layout.isBigEndian ? unit : unit.byteSwapped
        }
        var output = SecretBuilder()
        output.appendAsUTF8(units, from: UTF16.self)
        return output.secret
    }

    /// Returns `nil` if the system's iconv lacks this encoding.
    private static func convertWindows1252(_ bytes: UnsafeRawBufferPointer) -> Secret? {
        // Converting to UTF-8 would take iconv two steps, with the text in a buffer of its own that it never wipes.
        // Wide characters take one step, straight into locked memory.
        guard let converter = iconv_open("WCHAR_T", "CP1252"), Int(bitPattern: converter) != -1 else {
            return nil
        }
        defer { iconv_close(converter) }

        var input = UnsafeMutablePointer(mutating: bytes.assumingMemoryBound(to: CChar.self).baseAddress)
        var inputLeft = bytes.count
        var output = SecretBuilder(capacity: bytes.count)
        _ = Secret(count: 16_384) { buffer in
            while inputLeft > 0 {
                var end = buffer.baseAddress?.assumingMemoryBound(to: CChar.self)
                var spaceLeft = buffer.count
                _ = iconv(converter, &input, &inputLeft, &end, &spaceLeft)
                let converted = UnsafeRawBufferPointer(rebasing: buffer.dropLast(spaceLeft))
                output.appendAsUTF8(converted.assumingMemoryBound(to: UInt32.self), from: UTF32.self)
                if converted.isEmpty {
                    // iconv stops at the five unassigned bytes. Windows reads each as the code point of that number.
                    output.appendAsUTF8(
                        CollectionOfOne(UInt32(bytes[bytes.count - inputLeft])), from: UTF32.self)
                    input = input?.successor()
                    inputLeft -= 1
                }
            }
        }
        return output.secret
    }
}

private struct UTF16Layout {
    let isBigEndian: Bool
    /// The length of the byte-order mark, or 0 if there is none.
    let markLength: Int

    /// Without a byte-order mark, UTF-16 is recognized by the zero halves of its first two characters.
    init?(detectedIn bytes: UnsafeRawBufferPointer) {
        if bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF]) {
            isBigEndian = bytes[0] == 0xFE
            markLength = 2
            return
        }
        switch bytes.prefix(4).map({ $0 == 0 }) {
        case [false, true, false, true]: isBigEndian = false
        case [true, false, true, false]: isBigEndian = true
        default: return nil
        }
        markLength = 0
    }
}

extension SecretBuilder {
    fileprivate mutating func appendAsUTF8<Encoding: Unicode.Encoding>(
        _ units: some Sequence<Encoding.CodeUnit>, from encoding: Encoding.Type
    ) {
        _ = transcode(units.makeIterator(), from: encoding, to: UTF8.self, stoppingOnError: false) {
            append($0)
        }
    }
}
