extension Base64 {
    /// Decodes base64url, with or without padding. Unlike ``decode(_:)``, it refuses everything else.
    package static func decodeFromURL(_ text: String) -> [UInt8]? {
        let body = String(text.prefix { $0 != "=" })
        let padding = text.dropFirst(body.count)
        let hasPossibleLength = body.utf8.count % 4 != 1
        guard body.isAlphanumeric(or: "-_"), hasPossibleLength, ["", "=", "=="].contains(padding) else {
            return nil
        }
        return decode(body)
    }

    /// Encodes as base64url, without padding.
    package static func encodeForURL(_ bytes: [UInt8]) -> String {
        String(decoding: encode(bytes).utf8.compactMap(urlSymbol), as: UTF8.self)
    }

    /// A token that nobody can guess: 32 random bytes in base64url.
    package static func randomToken() -> String { encodeForURL(.random(count: 32)) }

    private static func urlSymbol(_ byte: UInt8) -> UInt8? {
        switch Unicode.Scalar(byte) {
        case "=": nil
        case "+": UInt8(ascii: "-")
        case "/": UInt8(ascii: "_")
        default: byte
        }
    }
}
