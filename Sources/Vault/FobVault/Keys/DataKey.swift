import FobOTP

/// The random key that a vault's contents are encrypted with. Each key slot in the header holds a wrapped
/// copy of it.
package struct DataKey: Hashable, Sendable {
    package let secret: Secret

    static let idSize = 16

    package init?(_ secret: Secret) {
        guard secret.count == Sodium.keySize else { return nil }
        self.secret = secret
    }

    init() { secret = Sodium.randomSecret(Sodium.keySize) }

    package var id: [UInt8] { derive("key id", count: Self.idSize).revealBytes() }

    var hexID: String { RadixCodec.hex.encode(id) }

    func subkey(for section: Section) -> Secret { derive(section.name, count: Sodium.keySize) }

    func derive(_ purpose: String, count: Int) -> Secret {
        Sodium.hash(Array("fob \(purpose)".utf8), key: secret, count: count)
    }
}

/// Everything that is needed to encrypt a vault, apart from its records.
package struct VaultKeys: Sendable {
    package let vaultID: RecordID
    package let dataKey: DataKey
    let passphraseSlot: KeySlot

    /// Makes a new data key, and wraps it under `passphrase`.
    init(vaultID: RecordID, passphrase: Passphrase, cost: KeyDerivationCost) throws {
        self.vaultID = vaultID
        dataKey = DataKey()
        passphraseSlot = try KeySlot(wrapping: dataKey, under: passphrase, cost: cost)
    }

    /// The keys that the file with this header was encrypted with.
    init(of header: Header, dataKey: DataKey) throws {
        vaultID = header.vaultID
        self.dataKey = dataKey
        passphraseSlot = try header.passphraseSlot()
    }
}

extension RecordKind {
    /// A data key that the vault used to have. It decrypts backups and sync files from before the key
    /// changed.
    static let retiredKey = RecordKind("retired key")

    var holdsKeys: Bool { self == .unlockMethod || self == .retiredKey }
}

extension Records {
    package var retiredKeys: [DataKey] {
        unpurged(.retiredKey).compactMap { $0.record["key"].flatMap(DataKey.init) }
    }

    /// The record takes the key's own id, so that every device that retires the key writes the same record.
    mutating func retire(_ key: DataKey) {
        self[.retiredKey, RecordID(key.hexID) ?? .random()]["key"] = key.secret
    }

    /// Finds the key for a file with this header, among `current` and the retired keys.
    package func key(for header: Header, current: DataKey) -> DataKey? {
        ([current] + retiredKeys).first { $0.id == header.keyID }
    }
}
