import FobOTP
import FobText
import FobUnicode

/// A passphrase in Unicode form NFKC, so that it gives the same key whichever keyboard it is typed on.
package struct Passphrase: Equatable, Sendable {
    let secret: Secret

    package static let sizeLimit = 4000

    package init(_ typed: Secret) throws {
        guard typed.count <= Self.sizeLimit else {
            throw Failure(
                "The passphrase is longer than \(Self.sizeLimit.withThousandsSeparators) bytes, the limit.",
                code: .limitExceeded, remedy: PassphraseRemedy.useShorter
            )
        }
        guard let normalized = typed.nfkcNormalized else {
            throw Failure("The passphrase is not UTF-8 text.", remedy: PassphraseRemedy.useUTF8)
        }
        secret = normalized
    }

    package var isEmpty: Bool { secret.isEmpty }

    /// Whether the passphrase is so short that someone who has the vault file could guess it.
    package var isShort: Bool { secret.count < 12 }
}

/// The memory and the number of passes of Argon2id, which set the cost of one guess at the passphrase.
package struct KeyDerivationCost: Equatable, Sendable {
    package let kibibytes: UInt32
    package let passes: UInt32

    /// The second recommendation of RFC 9106, in one lane.
    package static let standard = KeyDerivationCost(kibibytes: 64 << 10, passes: 3)
    /// The highest cost that a file may demand.
    package static let limit = KeyDerivationCost(kibibytes: 1 << 20, passes: 16)

    package init(kibibytes: UInt32, passes: UInt32) {
        self.kibibytes = kibibytes
        self.passes = passes
    }

    var bytes: Int { Int(kibibytes) << 10 }

    func check() throws(VaultError) {
        guard kibibytes <= Self.limit.kibibytes, passes <= Self.limit.passes else { throw .tooCostly }
        guard kibibytes >= 8, passes >= 1 else { throw .damaged(.impossibleKeyDerivation) }
    }
}
