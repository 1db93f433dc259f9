import FobOTP

/// A notice in a header says that the file's key has replaced another, and only a holder of that other key can
/// write one. It is how a device learns of a new passphrase without being able to open the file.
extension KeySlot {
    private static let noticeType = "retired"

    init(retiring old: DataKey, inFavorOf newID: [UInt8]) {
        let proof = Sodium.hash(newID, key: old.derive("rotation", count: Sodium.keySize), count: 32)
        self.init(type: Self.noticeType, parameters: old.id, wrappedKey: proof.revealBytes())
    }

    fileprivate var isNotice: Bool { type == Self.noticeType }

    fileprivate func claimsToRetire(_ keyID: [UInt8]) -> Bool { isNotice && parameters == keyID }
}

extension Header {
    package func retires(_ key: DataKey) -> Bool {
        keyID != key.id && slots.contains(KeySlot(retiring: key, inFavorOf: keyID))
    }

    /// Whether its key has replaced `key`, or is or has replaced one of the keys named. Only the first is proved.
    package func follows(_ key: DataKey, orOneOf names: [String]) -> Bool {
        let claimed = [keyID] + slots.filter(\.isNotice).map(\.parameters)
        return retires(key)
            || keyID != key.id && claimed.map(RadixCodec.hex.encode).contains(where: names.contains)
    }

    /// Anyone can claim this. It only says which files are worth trying a passphrase on.
    package func claimsToRetire(_ keyID: [UInt8]) -> Bool { slots.contains { $0.claimsToRetire(keyID) } }
}
