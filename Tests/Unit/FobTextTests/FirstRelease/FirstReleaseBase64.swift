// The Base64 decoder as release 0.1.0 had it, unchanged, for FirstReleaseTests to compare with.

import FobText

/// Base64 (RFC 4648).
enum FirstReleaseBase64 {
    private static let symbols = Array(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)

    private static let values: [UInt8?] = (0...255).map { byte in
        (symbols.firstIndex(of: byte) ?? [0x2D: 62, 0x5F: 63][byte]).map(UInt8.init)
    }

    /// Takes either alphabet, with or without padding and line breaks. `nil` for anything else.
    static func decode(_ text: String) -> [UInt8]? {
        var bytes: [UInt8] = []
        var (pending, pendingBits) = (0, 0)
        for byte in text.utf8 where byte != UInt8(ascii: "=") && byte > 0x20 {
            guard let value = values[Int(byte)] else { return nil }
            pending = (pending << 6 | Int(value)) & 0xFFFF
            pendingBits += 6
            if pendingBits >= 8 {
                pendingBits -= 8
                bytes.append(UInt8(truncatingIfNeeded: pending >> pendingBits))
            }
        }
        return bytes
    }

    /// Takes only the alphabet for URLs, with or without padding.
    static func decodeFromURL(_ text: String) -> [UInt8]? {
        let body = String(text.prefix { $0 != "=" })
        let isValid =
            body.isAlphanumeric(or: "-_") && body.utf8.count % 4 != 1
            && ["", "=", "=="].contains(text.dropFirst(body.count))
        return isValid ? decode(body) : nil
    }
}
