import FobOTP
import FobText

/// Tells a secret from ordinary words, for files that do not say for certain which a value is.
enum SecretHeuristics {
    /// The number of characters below which text is not taken for a secret, unless its field says that it is one.
    static let minimumLength = 16

    /// Parts of the words that people write instead of a secret. All of them are valid base32.
    private static let commonWords = [
        "authenticat", "phone", "yubikey", "enabled", "disabled", "password", "backup", "google", "microsoft",
        "required", "available", "applicable", "recovery", "supported",
    ]

    /// Whether the text is long enough base32 in one case, whole or in even groups, that does not read as words.
    static func looksLikeSecret(_ text: String) -> Bool {
        isRandomBase32(text, minimumLength: minimumLength) && !isMixedCase(text.utf8)
    }

    /// Throws unless `text` can be the secret that its field says it is.
    static func check(_ text: String) throws {
        let characters = text.utf8.filter { !$0.isSpaceOrControl }
        if characters.count >= 32, characters.contains(where: \.isDigit), isHexadecimal(text) {
            throw SkipReason(
                .invalidSecret, "Its secret looks hexadecimal.", remedy: .labelAsHex)
        }
        if isRandomBase32(text, minimumLength: shortestPlausibleLength(of: characters)) { return }
        if hasUsualLength(text) { return }
        let isSecretInUnevenGroups =
            characters.count(where: \.isDigit) >= 2
            && looksLikeSecret(String(decoding: characters, as: UTF8.self))
        if isSecretInUnevenGroups { return }
        // For a secret with a typo, the decoder's error is more useful, since it says where the typo is.
        if resemblesSecret(text) { _ = try Secret(base32: text) }
        throw SkipReason(.notASecret, "It has words or too few characters where a secret should be.")
    }

    /// Short secrets are rare, so one is accepted only if it could not be a word.
    private static func shortestPlausibleLength(of characters: [UInt8]) -> Int {
        let hasFewVowels = 5 * characters.count(where: "AEIOUY".utf8.contains) <= characters.count
        if hasFewVowels, !characters.contains(where: \.isLowercase) { return 7 }
        if characters.contains(where: \.isDigit), !isMixedCase(characters) { return 10 }
        return minimumLength
    }

    /// Whether the text is base32 of a length that sites use.
    ///
    /// One such secret in a hundred has as many vowels as a word and fails ``looksLikeSecret(_:)``. This test accepts
    /// those too, so it is only for where a secret is expected.
    static func hasUsualLength(_ text: String) -> Bool {
        guard let symbols = symbols(in: text), [16, 26, 32, 52, 56, 64, 103].contains(symbols.count) else {
            return false
        }
        return !isMixedCase(symbols) && looksLikeSecret(text.uppercased())
    }

    /// Whether the text has the shape of a secret, even if it has a character that base32 lacks.
    static func resemblesSecret(_ text: String) -> Bool {
        guard let symbols = symbols(in: text), symbols.count >= minimumLength else { return false }
        if symbols.count >= 32, isHexadecimal(text) { return true }
        return symbols.contains(where: \.isDigit) && symbols.count(where: \.isLetter) >= symbols.count / 3
    }

    private static func isRandomBase32(_ text: String, minimumLength: Int) -> Bool {
        guard text.utf8.allSatisfy({ !$0.isDigit || $0.isBase32 }), let symbols = symbols(in: text),
            symbols.count >= minimumLength,
            symbols.contains(where: \.isLetter)
        else { return false }
        // Words have at most one digit among them, the one in "2FA".
        let digitCount = symbols.count(where: \.isDigit)
        if digitCount > 1 { return true }
        let lowercased = String(decoding: symbols, as: UTF8.self).lowercased()
        if commonWords.contains(where: lowercased.contains) { return false }
        if digitCount == 1 || !symbols.contains(where: \.isLowercase) { return true }
        // A fifth of a random secret's letters are vowels, and two fifths of a text's.
        let hasFewVowels = lowercased.count(where: "aeiou".contains) * 10 <= 3 * symbols.count
        return hasFewVowels && symbols.allSatisfy(\.isLowercase)
    }

    /// The letters and digits of one word or of even groups, or `nil` for any other text.
    private static func symbols(in text: String) -> [UInt8]? {
        guard text.utf8.count <= 1024 else { return nil }
        let isOneWord = !text.isEmpty && text.utf8.allSatisfy { $0.isLetter || $0.isDigit }
        if isOneWord { return Array(text.utf8) }
        let hasOnlySymbolsAndFillers = text.unicodeScalars.allSatisfy {
            RadixCodec.isFiller($0) || UInt8(clamping: $0.value).isLetter || UInt8(clamping: $0.value).isDigit
        }
        guard hasOnlySymbolsAndFillers else { return nil }
        let groups = text.unicodeScalars.split(whereSeparator: RadixCodec.isFiller)
        guard let size = groups.first?.count, let lastSize = groups.last?.count else { return nil }
        let isInEvenGroups =
            (3...8).contains(size) && lastSize <= size && groups.dropLast().allSatisfy { $0.count == size }
        guard groups.count == 1 || isInEvenGroups else { return nil }
        return groups.joined().map { UInt8(clamping: $0.value) }
    }

    private static func isMixedCase(_ bytes: some Sequence<UInt8>) -> Bool {
        bytes.contains(where: \.isLowercase) && bytes.contains(where: \.isUppercase)
    }

    private static func isHexadecimal(_ text: String) -> Bool { (try? Secret(hex: text)) != nil }
}

extension UInt8 {
    /// Whether the byte is in the base32 alphabet, in either case: a letter, or a digit from 2 to 7.
    fileprivate var isBase32: Bool { isLetter || self >= 0x32 && self <= 0x37 }
}
