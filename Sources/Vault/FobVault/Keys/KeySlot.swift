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
        let salt = Sodium.random(Self.saltSize)
        let nonce = Sodium.random(Sodium.nonceSize)
        let parameters = Secret.build { output in
            output.append(bigEndian: cost.kibibytes)
            output.append(bigEndian: cost.passes)
            output.append(salt + nonce)
        }
        let wrappingKey = try Sodium.deriveKey(from: passphrase.secret, salt: salt, cost: cost)
        self.init(
            type: Self.passphraseType, parameters: parameters.revealBytes(),
            wrappedKey: Sodium.seal(key.secret, key: wrappingKey, nonce: nonce, boundTo: []))
    }

    /// Decodes the parameters of a passphrase slot. Throws if its cost is impossible or past the limit.
    fileprivate func passphraseParameters() throws -> (cost: KeyDerivationCost, salt: [UInt8], nonce: [UInt8])
    {
        var reader = ByteReader(Secret(parameters))
        let cost = try KeyDerivationCost(kibibytes: reader.number(), passes: reader.number())
        try cost.check()
        let salt = try reader.take(Self.saltSize).revealBytes()
        let nonce = try reader.take(Sodium.nonceSize).revealBytes()
        return (cost, salt, nonce)
    }
}

extension Header {
    /// Only the first slot is tried, so that a hostile file cannot demand many key derivations.
    func passphraseSlot() throws -> KeySlot {
        guard let slot = slots.first, slot.type == KeySlot.passphraseType else {
            throw VaultError.damaged(.noPassphraseSlot)
        }
        return slot
    }

    /// The cost of checking a passphrase. Throws if that is past the limit.
    package func cost() throws -> KeyDerivationCost { try passphraseSlot().passphraseParameters().cost }

    /// The data key, or `nil` for a wrong passphrase.
    package func dataKey(passphrase: Passphrase) throws -> DataKey? {
        let slot = try passphraseSlot()
        let (cost, salt, nonce) = try slot.passphraseParameters()
        let wrappingKey = try Sodium.deriveKey(from: passphrase.secret, salt: salt, cost: cost)
        return Sodium.open(slot.wrappedKey, key: wrappingKey, nonce: nonce, boundTo: []).flatMap(DataKey.init)
    }

    /// The data key, or `nil` if this file has no slot for the code.
    package func dataKey(recoveryCode: RecoveryCode) -> DataKey? {
        dataKey(inSlotOf: UnlockMethod.recoveryType, for: recoveryCode.keyPair)
    }

    /// The credential IDs of the security keys that unlock this file.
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
