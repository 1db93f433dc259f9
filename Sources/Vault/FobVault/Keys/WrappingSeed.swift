import FobOTP

/// The seed of an X25519 key pair, which unwraps a data key that was wrapped for its public key.
package struct WrappingSeed: Sendable {
    package let secret: Secret

    package init?(_ secret: Secret) {
        guard secret.count == Sodium.keySize else { return nil }
        self.secret = secret
    }

    init(unchecked secret: Secret) { self.secret = secret }

    package static func random() -> WrappingSeed {
        WrappingSeed(unchecked: Sodium.randomSecret(Sodium.keySize))
    }

    package var publicKey: Secret { Secret(Sodium.KeyPair(seed: secret).publicKey) }

    package func unwrap(_ wrapped: Secret) -> DataKey? {
        Sodium.KeyPair(seed: secret).open(wrapped).flatMap(DataKey.init)
    }
}

extension DataKey {
    /// This key in a sealed box, or `nil` if `publicKey` is not valid.
    package func wrapped(for publicKey: Secret) -> Secret? {
        Sodium.sealInLockedMemory(secret, to: publicKey)
    }
}
