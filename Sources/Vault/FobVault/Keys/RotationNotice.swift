import FobOTP

/// A rotation notice is a key slot which says that the file's key has replaced an older one.
///
/// Only a holder of the older key can write one. It lets a device learn that the passphrase was changed
/// elsewhere, although the device cannot decrypt the file.
extension KeySlot {
    private static let rotationNoticeType = "retired"

    init(retiring old: DataKey, inFavorOf newID: [UInt8]) {
        let proof = Sodium.hash(newID, key: old.derive("rotation", count: Sodium.keySize), count: 32)
        self.init(type: Self.rotationNoticeType, parameters: old.id, wrappedKey: proof.revealBytes())
    }

    fileprivate var isRotationNotice: Bool { type == Self.rotationNoticeType }

    fileprivate func claimsToRetire(_ keyID: [UInt8]) -> Bool { isRotationNotice && parameters == keyID }
}

extension Header {
    /// Whether the header has a valid rotation notice, which proves that its key has replaced `key`.
    package func retires(_ key: DataKey) -> Bool {
        keyID != key.id && slots.contains(KeySlot(retiring: key, inFavorOf: keyID))
    }

    /// Whether the file's key has replaced `key`, or else is or has replaced one of the keys with these ids.
    ///
    /// Only the replacement of `key` is proved. The rest is what the header claims.
    package func follows(_ key: DataKey, orOneOf hexIDs: [String]) -> Bool {
        if retires(key) { return true }
        guard keyID != key.id else { return false }
        let claimedIDs = [keyID] + slots.filter(\.isRotationNotice).map(\.parameters)
        return claimedIDs.map(RadixCodec.hex.encode).contains(where: hexIDs.contains)
    }

    /// Whether the header has a rotation notice for that key, valid or not. Anyone can forge this, so it only
    /// shows which files are worth trying a passphrase on.
    package func claimsToRetire(_ keyID: [UInt8]) -> Bool { slots.contains { $0.claimsToRetire(keyID) } }
}
