extension Base64 {
    /// Takes only the alphabet for URLs, with or without padding.
    package static func decodeFromURL(_ text: String) -> [UInt8]? {
        let body = String(text.prefix { $0 != "=" })
        let isValid =
            body.isAlphanumeric(or: "-_") && body.utf8.count % 4 != 1
            && ["", "=", "=="].contains(text.dropFirst(body.count))
        return isValid ? decode(body) : nil
    }

    /// 32 random bytes, for a token that nobody can guess.
    package static func randomToken() -> String { encodeForURL(.random(count: 32)) }

    /// In the alphabet for URLs, and without padding.
    package static func encodeForURL(_ bytes: [UInt8]) -> String {
        String(encode(bytes).compactMap { $0 == "=" ? nil : $0 == "+" ? "-" : $0 == "/" ? "_" : $0 })
    }
}
