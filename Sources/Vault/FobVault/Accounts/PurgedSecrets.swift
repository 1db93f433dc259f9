import FobOTP

/// Recognizes purged secrets without storing them, so that an import does not bring them back.
///
/// Each fingerprint includes the key of its own hash, so it still works after the passphrase changes or two
/// vaults are joined.
package struct PurgedSecrets {
    private let fingerprints: Set<Secret>
    private let keys: Set<Secret>

    private static let keySize = 16

    package init(_ records: Records) {
        fingerprints = Set(records[.account].values.compactMap(\.tombstone))
        keys = Set(fingerprints.map { $0[0..<Self.keySize] })
    }

    package func contains(_ generator: Generator) -> Bool {
        keys.contains { fingerprints.contains(Self.fingerprint(generator, key: $0)) }
    }

    /// An existing key is reused if there is one, so that a lookup takes only one hash.
    var keyForNewFingerprints: Secret {
        keys.first { $0.count == Self.keySize } ?? Sodium.randomSecret(Self.keySize)
    }

    static func fingerprint(_ generator: Generator, key: Secret) -> Secret {
        .build {
            $0.append(key)
            $0.append(Sodium.hash(generator.stored, key: key, count: 32))
        }
    }
}
