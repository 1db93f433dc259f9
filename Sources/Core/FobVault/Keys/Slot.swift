import FobOTP
import FobSupport

extension RecordKind {
    static let slot = RecordKind("slot")
}

/// A way into the vault other than the passphrase.
///
/// Its public key is kept only inside the sealed records. So a new data key can be wrapped for it while its
/// secret is on paper in a drawer, and nobody outside can forge its slot.
package struct Slot: Sendable {
    package let id: RecordID
    package let type: String
    package let addedAt: UnixTime?
    /// What the user calls its security key.
    package var name = ""
    fileprivate let parameters: [UInt8]
    fileprivate let publicKey: [UInt8]

    package static let recoveryType = "recovery"
    package static let keyType = "key"

    package var json: JSON {
        ["id": id.description, "type": type, "name": name.nonBlank, "added_at": addedAt]
    }

    func wrap(_ key: DataKey) -> KeySlot? {
        Sodium.seal(key.secret, to: publicKey).map {
            KeySlot(type: type, parameters: parameters, wrappedKey: $0)
        }
    }
}

extension Records {
    package var slots: [Slot] {
        living(.slot).map { id, record in
            Slot(
                id: id, type: record[text: "type"], addedAt: record[number: "added"],
                name: record[text: "name"],
                parameters: record["parameters"]?.revealBytes() ?? [],
                publicKey: record["public key"]?.revealBytes() ?? [])
        }
    }

    /// Makes `code` the only recovery code.
    mutating func setRecoveryCode(_ code: RecoveryCode, at time: UnixTime) {
        for slot in slots where slot.type == Slot.recoveryType { revoke(slot) }
        _ = addSlot(Slot.recoveryType, parameters: [], for: code.keyPair, at: time)
    }

    /// - Parameter secret: What the security key gives for that credential, and only with its PIN.
    package mutating func addKeySlot(credentialID: [UInt8], secret: Secret, name: String, at time: UnixTime)
        -> Slot
    {
        var slot = addSlot(
            Slot.keyType, parameters: credentialID, for: Sodium.KeyPair(keySecret: secret), at: time)
        (slot.name, self[.slot, slot.id][text: "name"]) = (name, name)
        return slot
    }

    private mutating func addSlot(
        _ type: String, parameters: [UInt8], for keyPair: Sodium.KeyPair, at time: UnixTime
    ) -> Slot {
        var (id, record) = (RecordID.random(), Record())
        (record[text: "type"], record["parameters"]) = (type, Secret(parameters))
        (record["public key"], record[number: "added"]) = (Secret(keyPair.publicKey), time)
        self[.slot, id] = record
        return Slot(id: id, type: type, addedAt: time, parameters: parameters, publicKey: keyPair.publicKey)
    }

    /// A purge, so that no merge or restore brings the slot back.
    mutating func revoke(_ slot: Slot) { self[.slot, slot.id].purge() }
}

extension Sodium.KeyPair {
    init(keySecret: Secret) {
        self.init(seed: Sodium.hash(Array("fob security key".utf8), key: keySecret, count: Sodium.keySize))
    }
}
