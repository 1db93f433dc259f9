import FobOTP

/// One wrapped copy of the data key, in a file's header.
struct KeySlot: Equatable, Sendable {
    let type: String
    let parameters: [UInt8]
    let wrappedKey: [UInt8]

    static let countLimit = 10_000
    static let passphraseType = "passphrase"
}

extension KeySlot {
    private static let saltSize = 16

    init(wrapping key: DataKey, under passphrase: Passphrase, cost: KeyDerivationCost) throws {
        let (salt, nonce) = (Sodium.random(Self.saltSize), Sodium.random(Sodium.nonceSize))
        let parameters = Secret.build { output in
            output.append(bigEndian: cost.kibibytes)
            output.append(bigEndian: cost.passes)
            output.append(salt + nonce)
        }
        let wrapper = try Sodium.deriveKey(from: passphrase.secret, salt: salt, cost: cost)
        self.init(
            type: Self.passphraseType, parameters: parameters.revealBytes(),
            wrappedKey: Sodium.seal(key.secret, key: wrapper, nonce: nonce, boundTo: []))
    }

    fileprivate func derivation() throws -> (cost: KeyDerivationCost, salt: [UInt8], nonce: [UInt8]) {
        var reader = ByteReader(Secret(parameters))
        let cost = try KeyDerivationCost(kibibytes: reader.number(), passes: reader.number())
        try cost.check()
        return try (
            cost, reader.take(Self.saltSize).revealBytes(), reader.take(Sodium.nonceSize).revealBytes()
        )
    }
}

extension Header {
    /// Only the first counts, so that a file cannot multiply its cost.
    func passphraseSlot() throws -> KeySlot {
        guard let slot = slots.first, slot.type == KeySlot.passphraseType else {
            throw VaultError.damaged(.noPassphraseSlot)
        }
        return slot
    }

    /// What checking a passphrase costs. Throws if that is past the limit.
    package func cost() throws -> KeyDerivationCost { try passphraseSlot().derivation().cost }

    /// The data key, or `nil` for a wrong passphrase.
    package func dataKey(passphrase: Passphrase) throws -> DataKey? {
        let slot = try passphraseSlot()
        let (cost, salt, nonce) = try slot.derivation()
        let wrapper = try Sodium.deriveKey(from: passphrase.secret, salt: salt, cost: cost)
        return Sodium.open(slot.wrappedKey, key: wrapper, nonce: nonce, boundTo: []).flatMap(DataKey.init)
    }

    /// The data key, or `nil` if this file has no slot for the code.
    package func dataKey(recoveryCode: RecoveryCode) -> DataKey? {
        dataKey(inSlotOf: UnlockMethod.recoveryType, for: recoveryCode.keyPair)
    }

    /// The credentials of the security keys that open this file.
    package var securityKeyCredentialIDs: [[UInt8]] {
        slots.filter { $0.type == UnlockMethod.securityKeyType }.map(\.parameters)
    }

    package func dataKey(securityKeySecret keySecret: Secret) -> DataKey? {
        dataKey(inSlotOf: UnlockMethod.securityKeyType, for: Sodium.KeyPair(securityKeySecret: keySecret))
    }

    private func dataKey(inSlotOf type: String, for keyPair: Sodium.KeyPair) -> DataKey? {
        slots.lazy.filter { $0.type == type }.compactMap { keyPair.open($0.wrappedKey).flatMap(DataKey.init) }
            .first
    }
}
