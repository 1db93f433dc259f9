internal import CFobZxcvbn

/// How well a passphrase would resist someone who has the vault's file. It is an estimate, by zxcvbn.
package enum PassphraseStrength: Comparable, Sendable {
    case weak, fair, strong

    /// The time that zxcvbn takes grows quickly with the length, so it gets only the start.
    private static let ratedLength = 100

    package init(of passphrase: String) {
        let text = Self.asASCII(passphrase.unicodeScalars.prefix(Self.ratedLength))
        // zxcvbn counts each separator as a random character, which would flatter a short sentence.
        let withoutSeparators = text.filter { !" -_.,".contains($0) }
        let bits = min(Self.bits(in: text), Self.bits(in: withoutSeparators))
        self =
            switch bits {
            case 65...: .strong
            case 40...: .fair
            default: .weak
            }
    }

    private static func bits(in text: String) -> Double {
        guard !text.isEmpty else { return 0 }
        // The best-known example of a passphrase is not in zxcvbn's dictionary.
        return "correcthorsebatterystaple".withCString { example in
            var extraWords = [example, nil]
            return ZxcvbnMatch(text, &extraWords, nil)
        }
    }

    /// Puts one letter for each character outside ASCII, because zxcvbn would count each of its bytes as random.
    private static func asASCII(_ scalars: some Sequence<Unicode.Scalar>) -> String {
        let bytes = scalars.map { $0.isASCII ? UInt8($0.value) : UInt8(ascii: "a") + UInt8($0.value % 26) }
        return String(decoding: bytes, as: UTF8.self)
    }
}
