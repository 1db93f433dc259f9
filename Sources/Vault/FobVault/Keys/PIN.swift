import FobOTP
import FobText
import FobUnicode

/// A short secret that the agent accepts in place of the passphrase, a few times. It is in Unicode form NFKC.
package struct PIN: Sendable {
    fileprivate let secret: Secret

    package static let lengths = 4...32

    package init(_ typed: Secret) throws {
        guard let secret = typed.nfkcNormalized else { throw Failure("The PIN is not UTF-8 text.") }
        let length = secret.withUnsafeBytes { $0.count { !UTF8.isContinuation($0) } }
        guard Self.lengths.contains(length) else {
            throw Failure(
                "A PIN has \(Self.lengths.lowerBound) to \(Self.lengths.upperBound) characters. Nothing was changed."
            )
        }
        self.secret = secret
    }

    package var isNumeric: Bool {
        secret.withUnsafeBytes { $0.allSatisfy((UInt8(ascii: "0")...UInt8(ascii: "9")).contains) }
    }

    package func isSame(as passphrase: Passphrase) -> Bool { secret == passphrase.secret }
}

/// How a PIN becomes the seed of a key pair. This alone lets nobody test a guess.
package struct PINDerivation: Equatable, Sendable {
    private let salt: Secret
    private let cost: KeyDerivationCost
    private let isNumeric: Bool

    private static let saltSize = 16

    init(for pin: PIN, cost: KeyDerivationCost) {
        salt = Sodium.randomSecret(Self.saltSize)
        self.cost = cost
        isNumeric = pin.isNumeric
    }

    package init(reading reader: inout ByteReader) throws {
        cost = try KeyDerivationCost(kibibytes: reader.number(), passes: reader.number())
        try cost.check()
        salt = try reader.take(Self.saltSize)
        isNumeric = try reader.number(UInt8.self) != 0
    }

    package var encoded: Secret {
        .build {
            $0.append(bigEndian: cost.kibibytes)
            $0.append(bigEndian: cost.passes)
            $0.append(salt)
            $0.append(isNumeric ? 1 : 0)
        }
    }

    /// Whether `pin` has the form of the real one. Other text, such as a mistyped passphrase, costs no try.
    package func couldMatch(_ pin: PIN) -> Bool { pin.isNumeric == isNumeric }

    package func seed(from pin: PIN) throws -> WrappingSeed {
        WrappingSeed(unchecked: try Sodium.deriveKey(from: pin.secret, salt: salt.revealBytes(), cost: cost))
    }
}

/// What checks a PIN, and wraps a key for it. Whoever has this can test guesses without limit, so it is only ever
/// inside the vault or in the agent's locked memory.
package struct PINVerifier: Equatable, Sendable {
    package let derivation: PINDerivation
    package let publicKey: Secret

    package init(_ pin: PIN, in store: VaultStore) throws {
        derivation = PINDerivation(for: pin, cost: store.cost)
        publicKey = try derivation.seed(from: pin).publicKey
    }

    init?(decoding bytes: Secret) {
        var reader = ByteReader(bytes)
        guard let derivation = try? PINDerivation(reading: &reader),
            let publicKey = try? reader.take(Sodium.keySize)
        else { return nil }
        self.derivation = derivation
        self.publicKey = publicKey
    }

    var encoded: Secret {
        .build {
            $0.append(derivation.encoded)
            $0.append(publicKey)
        }
    }
}
