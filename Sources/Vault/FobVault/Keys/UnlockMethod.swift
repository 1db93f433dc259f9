import FobLinux
import FobOTP
import FobText

extension RecordKind {
    static let unlockMethod = RecordKind("slot")
    /// Marks a slot that was made or used on this computer, and so cannot be one that a thief slipped in.
    static let ownUnlockMethod = RecordKind("own slot", flags: [.local, .backedUp])
}

/// A way into the vault other than the passphrase.
///
/// Its public key is kept only inside the sealed records. So a new data key can be wrapped for it while its
/// secret is on paper in a drawer, and nobody outside can forge its slot.
package struct UnlockMethod: Sendable {
    package let id: RecordID
    package let type: String
    package let addedAt: UnixTime?
    /// What the user calls its security key.
    package var name = ""
    fileprivate let parameters: [UInt8]
    fileprivate let publicKey: [UInt8]

    package static let recoveryType = "recovery"
    package static let securityKeyType = "key"

    package var json: JSON {
        ["id": id.description, "type": type, "name": name.nonBlank, "added_at": addedAt]
    }

    /// What a list calls it: `security key Blue`, or `recovery code issued` and a time.
    package var label: String {
        guard isRecoveryCode else { return "security key \(nameOrID)" }
        return issueTime.map { "recovery code issued \($0)" } ?? "recovery code"
    }

    package var isRecoveryCode: Bool { type == Self.recoveryType }

    /// What tells one security key from another.
    package var nameOrID: String { name.nonBlank ?? id.short }

    /// What tells one recovery code from another.
    package var issueTime: String? { addedAt.map(TimeFormat.local) }

    var additionNotice: String {
        guard isRecoveryCode else { return "The security key \(nameOrID) opens the vault." }
        return issueTime.map { "The recovery code issued \($0) opens the vault." }
            ?? "The recovery code opens the vault."
    }

    var removalNotice: String {
        guard isRecoveryCode else { return "The security key \(nameOrID) no longer opens the vault." }
        return issueTime.map { "The recovery code issued \($0) no longer opens the vault." }
            ?? "The recovery code no longer opens the vault."
    }

    /// What its tombstone starts with, so that it stays revoked under any other id.
    fileprivate var fingerprint: Secret { Sodium.hash(publicKey, count: 32) }

    func keySlot(wrapping key: DataKey) -> KeySlot? {
        Sodium.seal(key.secret, to: publicKey).map {
            KeySlot(type: type, parameters: parameters, wrappedKey: $0)
        }
    }
}

extension Records {
    package var unlockMethods: [UnlockMethod] {
        unpurged(.unlockMethod).map { id, record in
            UnlockMethod(
                id: id, type: record[text: "type"], addedAt: record[number: "added"],
                name: record[text: "name"],
                parameters: record["parameters"]?.revealBytes() ?? [],
                publicKey: record["public key"]?.revealBytes() ?? [])
        }
    }

    /// Makes `code` the only recovery code.
    mutating func setRecoveryCode(_ code: RecoveryCode, at time: UnixTime) {
        for slot in recoveryMethods { revoke(slot) }
        addRecoveryCode(code, at: time)
    }

    mutating func addRecoveryCode(_ code: RecoveryCode, at time: UnixTime) {
        _ = addUnlockMethod(UnlockMethod.recoveryType, parameters: [], for: code.keyPair, at: time)
        needsNewRecoveryCode = false
    }

    /// - Parameter secret: What the security key gives for that credential, and only with its PIN.
    package mutating func addSecurityKey(
        credentialID: [UInt8], secret: Secret, name: String, at time: UnixTime
    )
        -> UnlockMethod
    {
        var slot = addUnlockMethod(
            UnlockMethod.securityKeyType, parameters: credentialID,
            for: Sodium.KeyPair(securityKeySecret: secret), at: time)
        (slot.name, self[.unlockMethod, slot.id][text: "name"]) = (name, name)
        return slot
    }

    private mutating func addUnlockMethod(
        _ type: String, parameters: [UInt8], for keyPair: Sodium.KeyPair, at time: UnixTime
    ) -> UnlockMethod {
        var (id, record) = (RecordID.random(), Record())
        (record[text: "type"], record["parameters"]) = (type, Secret(parameters))
        (record["public key"], record[number: "added"]) = (Secret(keyPair.publicKey), time)
        self[.unlockMethod, id] = record
        let slot = UnlockMethod(
            id: id, type: type, addedAt: time, parameters: parameters, publicKey: keyPair.publicKey)
        markAsOwn(slot)
        return slot
    }

    package var recoveryMethods: [UnlockMethod] {
        unlockMethods.filter { $0.type == UnlockMethod.recoveryType }
    }

    package func unlockMethod(for code: RecoveryCode) -> UnlockMethod? {
        let publicKey = code.keyPair.publicKey
        return recoveryMethods.first { $0.publicKey == publicKey }
    }

    func isOwn(unlockMethod id: RecordID) -> Bool { self[.ownUnlockMethod, id][flag: "own"] }

    mutating func markAsOwn(_ slot: UnlockMethod) { self[.ownUnlockMethod, slot.id][flag: "own"] = true }

    /// A purge, so that no merge or restore brings the slot back.
    mutating func revoke(_ slot: UnlockMethod) {
        self[.unlockMethod, slot.id].purge(leaving: slot.fingerprint)
    }

    /// Revokes a slot that a thief could have made. It may be the code that the user has kept, so another is owed.
    mutating func distrust(_ slot: UnlockMethod) {
        revoke(slot)
        if slot.type == UnlockMethod.recoveryType { needsNewRecoveryCode = true }
    }

    /// Revokes a slot that the user wants gone, with nothing in its place.
    mutating func remove(_ slot: UnlockMethod) {
        let tombstone = Secret.build {
            $0.append(slot.fingerprint)
            $0.append(UInt8(1))
        }
        self[.unlockMethod, slot.id].purge(leaving: tombstone)
    }

    /// Whether it was revoked on the understanding that another would take its place.
    func expectsReplacement(of slot: UnlockMethod) -> Bool {
        self[.unlockMethod, slot.id].tombstone == slot.fingerprint
    }

    /// Release 0.1.0 can give a recovery code a second slot. Revoking either revokes the code.
    mutating func revokeDuplicatesOfRevokedMethods() {
        let revoked = Set(self[.unlockMethod].values.compactMap { $0.tombstone?[0..<32] })
        for slot in unlockMethods where revoked.contains(slot.fingerprint) { revoke(slot) }
    }
}

extension Sodium.KeyPair {
    init(securityKeySecret keySecret: Secret) {
        self.init(seed: Sodium.hash(Array("fob security key".utf8), key: keySecret, count: Sodium.keySize))
    }
}
