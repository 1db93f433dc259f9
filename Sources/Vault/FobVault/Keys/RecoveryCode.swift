import FobOTP
import FobText

/// A way into the vault that is written on paper: 144 random bits and a 16-bit check, as 32 characters.
package struct RecoveryCode: Sendable {
    private let entropy: Secret

    private static let entropySize = 18
    /// Crockford's base32, which has no letters that look like digits.
    private static let alphabet = RadixCodec(
        name: "in a recovery code", symbols: "0123456789ABCDEFGHJKMNPQRSTVWXYZ")

    package init() { entropy = Sodium.randomSecret(Self.entropySize) }

    /// Reads a code in any case and grouping, taking O for 0 and I or L for 1.
    package init(typed: String) throws {
        let text = String(typed.uppercased().map { $0 == "O" ? "0" : "IL".contains($0) ? "1" : $0 })
        guard let bytes = try? Self.alphabet.decode(text), bytes.count == Self.entropySize + 2 else {
            throw Failure(
                "A recovery code has 32 letters and digits, in 8 groups. Check it and try again.",
                code: .malformedRecoveryCode)
        }
        entropy = bytes[0..<Self.entropySize]
        guard bytes[Self.entropySize..<bytes.count] == check else {
            throw Failure(
                "The recovery code has a typing mistake. Check each group and try again.",
                code: .mistypedRecoveryCode)
        }
    }

    package func reveal() -> String {
        let text = Self.alphabet.encode(
            Secret.build {
                $0.append(entropy)
                $0.append(check)
            })
        return text.groupedInFours(separator: "-")
    }

    var keyPair: Sodium.KeyPair { Sodium.KeyPair(seed: derive("fob recovery key")) }

    private var check: Secret { derive("fob recovery check")[0..<2] }

    private func derive(_ purpose: String) -> Secret {
        Sodium.hash(Array(purpose.utf8), key: entropy, count: Sodium.keySize)
    }
}
