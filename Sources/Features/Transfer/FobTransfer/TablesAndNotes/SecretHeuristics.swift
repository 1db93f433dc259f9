import FobOTP

/// Telling a secret from a word, where a file does not say for certain which it is.
enum SecretHeuristics {
    /// What people write in the place of a secret. All of it is valid base32.
    private static let words = [
        "authenticat", "phone", "yubikey", "enabled", "disabled", "password", "backup", "google", "microsoft",
        "required", "available", "applicable", "recovery", "supported",
    ]

    /// Base32 of 16 characters or more, in one case, whole or in even groups, that does not read as words.
    static func looksLikeSecret(_ text: String) -> Bool {
        isKey(text, minimum: 16)
            && !(text.utf8.contains(where: isLower) && text.utf8.contains { isLetter($0) && !isLower($0) })
    }

    /// Throws unless `text` can be the secret that its field says it is.
    static func check(_ text: String) throws {
        let letters = text.utf8.filter { $0 > 0x20 }
        if letters.count >= 32, letters.contains(where: isDigit), (try? Secret(hex: text)) != nil {
            throw SkipReason(
                cause: "invalid-secret",
                reason: "Its secret looks hexadecimal. If it is, put \"hex\" in its field's name.")
        }
        // Short secrets are rare, but no word in one case has such a digit, or capitals with so few vowels.
        let isOneCase =
            letters.allSatisfy { !isLower($0) } || letters.allSatisfy { isLower($0) || !isLetter($0) }
        let isUnspeakable =
            !letters.contains(where: isLower)
            && 5 * letters.count(where: "AEIOUY".utf8.contains) <= letters.count
        let minimum = isUnspeakable ? 7 : isOneCase && letters.contains(where: isDigit) ? 10 : 16
        let isUnevenKey =
            letters.count(where: isDigit) >= 2 && looksLikeSecret(String(decoding: letters, as: UTF8.self))
        guard !isKey(text, minimum: minimum), !hasUsualLength(text), !isUnevenKey else { return }
        // A key with a slip in it is worth the message that shows where.
        if resemblesSecret(text) { _ = try Secret(base32: text) }
        throw SkipReason(
            cause: "not-a-secret", reason: "It has words or too few characters in the place of a secret.")
    }

    /// Whether it is base32 of a length that sites use. One such key in a hundred has as many vowels as a word, so
    /// this is for where a secret is expected.
    static func hasUsualLength(_ text: String) -> Bool {
        guard let symbols = symbols(in: text), [16, 26, 32, 52, 56, 64, 103].contains(symbols.count) else {
            return false
        }
        return (text == text.lowercased() || text == text.uppercased()) && looksLikeSecret(text.uppercased())
    }

    /// Whether it has the shape of a secret, though it may have a character that base32 lacks.
    static func resemblesSecret(_ text: String) -> Bool {
        guard let symbols = symbols(in: text), symbols.count >= 16 else { return false }
        let isHex = symbols.count >= 32 && (try? Secret(hex: text)) != nil
        return isHex
            || symbols.contains(where: isDigit) && symbols.count(where: isLetter) >= symbols.count / 3
    }

    private static func isKey(_ text: String, minimum: Int) -> Bool {
        guard let symbols = symbols(in: text), symbols.count >= minimum,
            symbols.allSatisfy({ isLetter($0) || (0x32...0x37).contains($0) }),
            symbols.contains(where: isLetter)
        else { return false }
        // Words have at most one digit among them, that of "2FA".
        guard symbols.count(where: isDigit) <= 1 else { return true }
        let lower = String(decoding: symbols, as: UTF8.self).lowercased()
        guard !words.contains(where: lower.contains) else { return false }
        guard !symbols.contains(where: isDigit), symbols.contains(where: isLower) else { return true }
        // A fifth of a random key is vowels, and twice that of a text.
        return symbols.allSatisfy(isLower) && lower.count(where: "aeiou".contains) * 10 <= 3 * symbols.count
    }

    /// The letters and digits of one word or of even groups. `nil` for any other text.
    private static func symbols(in text: String) -> [UInt8]? {
        guard text.utf8.count <= 1024 else { return nil }
        let groups = text.unicodeScalars.split(whereSeparator: RadixCodec.isFiller)
        guard let size = groups.first?.count, groups.dropLast().allSatisfy({ $0.count == size }),
            groups.count == 1 || (3...8).contains(size) && groups.last?.count ?? 0 <= size
        else { return nil }
        let symbols = groups.joined().map { UInt8(clamping: $0.value) }
        return symbols.allSatisfy { isLetter($0) || isDigit($0) } ? symbols : nil
    }

    private static func isDigit(_ byte: UInt8) -> Bool { (0x30...0x39).contains(byte) }

    private static func isLower(_ byte: UInt8) -> Bool { (0x61...0x7A).contains(byte) }

    private static func isLetter(_ byte: UInt8) -> Bool { byte < 0x80 && (0x61...0x7A).contains(byte | 0x20) }
}
