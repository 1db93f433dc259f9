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
    fileprivate let parameters: [UInt8]
    fileprivate let publicKey: [UInt8]

    package static let recoveryType = "recovery"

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
                parameters: record["parameters"]?.revealBytes() ?? [],
                publicKey: record["public key"]?.revealBytes() ?? [])
        }
    }

    /// Makes `code` the only recovery code.
    mutating func setRecoveryCode(_ code: RecoveryCode, at time: UnixTime) {
        for slot in slots where slot.type == Slot.recoveryType { revoke(slot) }
        var record = Record()
        record[text: "type"] = Slot.recoveryType
        record["public key"] = Secret(code.keyPair.publicKey)
        record[number: "added"] = time
        self[.slot, .random()] = record
    }

    /// A purge, so that no merge or restore brings the slot back.
    mutating func revoke(_ slot: Slot) { self[.slot, slot.id].purge() }
}
