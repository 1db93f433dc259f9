internal import CFobUtf8proc
import FobOTP
import FobText

extension String {
    /// The text without case, accents or compatibility forms, for searching.
    ///
    /// Vault files store folded text, so this rule is part of their format.
    package var searchFolded: String {
        if utf8.allSatisfy({ $0 < 0x80 }) { return lowercased() }
        let options = [
            UTF8PROC_DECOMPOSE, UTF8PROC_COMPAT, UTF8PROC_CASEFOLD, UTF8PROC_STRIPMARK, UTF8PROC_IGNORE,
        ]
        let plain = Secret(utf8).mapped(options)?.revealText() ?? self
        return plain.unicodeScalars.map { Self.lettersWithoutDecomposition[$0] ?? String($0) }.joined()
    }

    /// The words of a search. Colons and brackets divide words too, so that `GitHub:me` finds `GitHub (me)`.
    package var searchWords: [String] {
        let words = unicodeScalars.split { $0 == ":" || $0 == "(" || $0 == ")" || $0.properties.isWhitespace }
        // A search for nothing but those marks looks for the marks themselves.
        return (words.isEmpty ? unicodeScalars.split(whereSeparator: \.properties.isWhitespace) : words)
            .map(String.init)
    }

    /// The text in Unicode's form NFC.
    package var nfcNormalized: String { Secret(utf8).nfcNormalized?.revealText() ?? self }

    private static let lettersWithoutDecomposition: [Unicode.Scalar: String] = [
        "æ": "ae", "đ": "d", "ħ": "h", "ı": "i", "ł": "l", "ø": "o", "œ": "oe",
    ]
}

extension Character {
    /// The number of terminal columns that this character fills.
    package var columnWidth: Int {
        if isASCII { return 1 }
        let isShownAsEmoji = unicodeScalars.contains("\u{FE0F}")
        if isShownAsEmoji { return 2 }
        return min(2, unicodeScalars.reduce(0) { $0 + Int(utf8proc_charwidth(Int32($1.value))) })
    }
}

extension Secret {
    /// This text in Unicode's form NFKC, so that every keyboard gives the same bytes. It is `nil` for invalid UTF-8.
    package var nfkcNormalized: Secret? { mapped([UTF8PROC_COMPOSE, UTF8PROC_COMPAT]) }

    /// This text in Unicode's form NFC, or `nil` for invalid UTF-8.
    package var nfcNormalized: Secret? { mapped([UTF8PROC_COMPOSE]) }

    /// Does what `utf8proc_map` does, but in locked memory.
    fileprivate func mapped(_ flags: [utf8proc_option_t]) -> Secret? {
        guard !isEmpty else { return self }
        let options = utf8proc_option_t(rawValue: flags.reduce(0) { $0 | $1.rawValue })
        return withUnsafeBytes { input in
            let start = input.bindMemory(to: UInt8.self).baseAddress
            let scalarCount = utf8proc_decompose(start, input.count, nil, 0, options)
            guard scalarCount >= 0 else { return nil }
            var length = 0
            let output = Secret(count: 4 * (scalarCount + 1)) { buffer in
                let scalars = buffer.bindMemory(to: Int32.self).baseAddress
                utf8proc_decompose(start, input.count, scalars, scalarCount, options)
                length = utf8proc_reencode(scalars, scalarCount, options)
            }
            return length >= 0 ? output[0..<length] : nil
        }
    }
}
