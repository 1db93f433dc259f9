import FobLinux
import FobOTP
import FobText

extension RecordKind {
    static let unlockMethod = RecordKind("slot")
    /// Marks an unlock method that was made or used on this computer, and so cannot be one that an attacker
    /// added.
    static let ownUnlockMethod = RecordKind("own slot", flags: [.local, .backedUp])
}

/// A recovery code or a security key that unlocks the vault.
///
/// Its public key is stored only in the encrypted records. A new data key can therefore be wrapped for it
/// without its secret, which may be on paper in a drawer, and nobody outside the vault can forge its key
/// slot.
package struct UnlockMethod: Sendable {
    package let id: RecordID
    package let type: String
    package let addedAt: UnixTime?
    /// The name that the user gave to the security key.
    package var name = ""
    fileprivate let parameters: [UInt8]
    fileprivate let publicKey: [UInt8]

    package static let recoveryType = "recovery"
    package static let securityKeyType = "key"

    package var json: JSON {
        ["id": id.description, "type": type, "name": name.nonBlank, "added_at": addedAt]
    }

    package var isRecoveryCode: Bool { type == Self.recoveryType }

    /// The text that tells one security key from another.
    package var nameOrID: String { name.nonBlank ?? id.short }

    /// The local time of issue, which tells one recovery code from another.
    package var issueTime: String? { addedAt.map(TimeFormat.exactDateAndTime) }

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

    fileprivate static let fingerprintSize = 32

    /// A revoked method's tombstone starts with this, so that the method stays revoked under any other id.
    fileprivate var fingerprint: Secret { Sodium.hash(publicKey, count: Self.fingerprintSize) }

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
        for method in recoveryMethods { revoke(method) }
        addRecoveryCode(code, at: time)
    }

    mutating func addRecoveryCode(_ code: RecoveryCode, at time: UnixTime) {
        _ = addUnlockMethod(UnlockMethod.recoveryType, parameters: [], for: code.keyPair, at: time)
        needsNewRecoveryCode = false
    }

    /// - Parameter secret: The secret that the security key derives for that credential. It does so only
    ///   after its PIN is entered.
    package mutating func addSecurityKey(
        credentialID: [UInt8], secret: Secret, name: String, at time: UnixTime
    )
        -> UnlockMethod
    {
        var method = addUnlockMethod(
            UnlockMethod.securityKeyType, parameters: credentialID,
            for: Sodium.KeyPair(securityKeySecret: secret), at: time)
        method.name = name
        self[.unlockMethod, method.id][text: "name"] = name
        return method
    }

    private mutating func addUnlockMethod(
        _ type: String, parameters: [UInt8], for keyPair: Sodium.KeyPair, at time: UnixTime
    ) -> UnlockMethod {
        let id = RecordID.random()
        var record = Record()
        record[text: "type"] = type
        record["parameters"] = Secret(parameters)
        record["public key"] = Secret(keyPair.publicKey)
        record[number: "added"] = time
        self[.unlockMethod, id] = record
        let method = UnlockMethod(
            id: id, type: type, addedAt: time, parameters: parameters, publicKey: keyPair.publicKey)
        markAsOwn(method)
        return method
    }

    package var recoveryMethods: [UnlockMethod] {
        unlockMethods.filter { $0.type == UnlockMethod.recoveryType }
    }

    package func unlockMethod(for code: RecoveryCode) -> UnlockMethod? {
        let publicKey = code.keyPair.publicKey
        return recoveryMethods.first { $0.publicKey == publicKey }
    }

    /// Whether the unlock method was made or used on this computer.
    func isOwn(unlockMethod id: RecordID) -> Bool { self[.ownUnlockMethod, id][flag: "own"] }

    mutating func markAsOwn(_ method: UnlockMethod) { self[.ownUnlockMethod, method.id][flag: "own"] = true }

    /// Purges the method's record, so that no merge or restore brings it back.
    mutating func revoke(_ method: UnlockMethod) {
        self[.unlockMethod, method.id].purge(leaving: method.fingerprint)
    }

    /// Revokes a method that an attacker could have added. If it is a recovery code, it may instead be the
    /// one that the user wrote down, so the user needs a new one.
    mutating func revokeAsUntrusted(_ method: UnlockMethod) {
        revoke(method)
        if method.type == UnlockMethod.recoveryType { needsNewRecoveryCode = true }
    }

    /// Revokes a method that the user does not want replaced. The byte after the fingerprint records that
    /// wish.
    mutating func revokeWithoutReplacement(_ method: UnlockMethod) {
        let tombstone = Secret.build {
            $0.append(method.fingerprint)
            $0.append(UInt8(1))
        }
        self[.unlockMethod, method.id].purge(leaving: tombstone)
    }

    /// Whether the method was revoked in the expectation that another would replace it.
    func expectsReplacement(of method: UnlockMethod) -> Bool {
        self[.unlockMethod, method.id].tombstone == method.fingerprint
    }

    /// Release 0.1.0 can store one recovery code in two records. Revoking either of them must revoke the
    /// code.
    mutating func revokeDuplicatesOfRevokedMethods() {
        let revoked = Set(
            self[.unlockMethod].values.compactMap { $0.tombstone?[0..<UnlockMethod.fingerprintSize] })
        for method in unlockMethods where revoked.contains(method.fingerprint) { revoke(method) }
    }
}

extension Sodium.KeyPair {
    init(securityKeySecret keySecret: Secret) {
        self.init(seed: Sodium.hash(Array("fob security key".utf8), key: keySecret, count: Sodium.keySize))
    }
}
