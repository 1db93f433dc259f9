import FobOTP
import FobText

/// An unlock method that the user writes on paper. Its 32 characters hold 144 random bits and a 16-bit
/// checksum.
package struct RecoveryCode: Sendable {
    private let entropy: Secret

    private static let entropySize = 18
    private static let checksumSize = 2
    /// Crockford's base32, which has no letters that look like digits.
    private static let alphabet = RadixCodec(
        name: "in a recovery code", symbols: "0123456789ABCDEFGHJKMNPQRSTVWXYZ")

    package init() { entropy = Sodium.randomSecret(Self.entropySize) }

    /// Parses a code in any case and grouping. It reads O as 0, and I or L as 1.
    package init(typed: String) throws {
        let text = String(typed.uppercased().map(Self.replacingLookalike))
        guard let bytes = try? Self.alphabet.decode(text), bytes.count == Self.entropySize + Self.checksumSize
        else {
            throw Failure(
                "A recovery code has 32 letters and digits, in 8 groups.",
                code: .malformedRecoveryCode, remedy: CommonRemedy.checkAndTryAgain)
        }
        entropy = bytes[0..<Self.entropySize]
        guard bytes[Self.entropySize..<bytes.count] == checksum else {
            throw Failure(
                "The recovery code has a typing mistake.",
                code: .mistypedRecoveryCode, remedy: PassphraseRemedy.checkEachGroup)
        }
    }

    package func reveal() -> String {
        let text = Self.alphabet.encode(
            Secret.build {
                $0.append(entropy)
                $0.append(checksum)
            })
        return text.groupedInFours(separator: "-")
    }

    /// Whether `typed` is the last two groups or more, in any case and grouping.
    package func ends(withTyped typed: String) -> Bool {
        func symbols(_ text: String) -> String { text.filter { $0 != "-" && !$0.isWhitespace } }
        let ending = symbols(String(typed.uppercased().map(Self.replacingLookalike)))
        return ending.count >= 8 && symbols(reveal()).hasSuffix(ending)
    }

    var keyPair: Sodium.KeyPair { Sodium.KeyPair(seed: derive("fob recovery key")) }

    private var checksum: Secret { derive("fob recovery check")[0..<Self.checksumSize] }

    private static func replacingLookalike(_ character: Character) -> Character {
        switch character {
        case "O": "0"
        case "I", "L": "1"
        default: character
        }
    }

    private func derive(_ purpose: String) -> Secret {
        Sodium.hash(Array(purpose.utf8), key: entropy, count: Sodium.keySize)
    }
}
