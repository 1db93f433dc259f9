import FobHardware
import FobOTP
import FobVault

/// The access keys that the vault remembers for security keys. A key's salt identifies it.
extension Records {
    private static let passwordKind = RecordKind("key password", flags: .withAccounts)

    package func remembersPassword(_ key: SecurityKey) -> Bool { !accessKeys(of: key).isEmpty }

    /// Replaces the key's access key, or forgets it for `nil`. The old one is purged, so it leaves the backups too.
    package mutating func rememberAccessKey(_ accessKey: Secret?, for key: SecurityKey) {
        guard accessKeys(of: key) != [accessKey].compactMap(\.self) else { return }
        for (id, _) in passwordRecords(of: key) { self[Self.passwordKind, id].purge() }
        guard let accessKey else { return }
        let id = RecordID.random()
        self[Self.passwordKind, id]["salt"] = Secret(key.status.salt)
        self[Self.passwordKind, id]["access key"] = accessKey
    }

    /// Forgets the access keys of all keys, including lost ones.
    package mutating func forgetKeyPasswords() {
        for (id, _) in unpurged(Self.passwordKind) { self[Self.passwordKind, id].purge() }
    }

    /// There can be several, because two computers may each have remembered one before they synced.
    func accessKeys(of key: SecurityKey) -> [Secret] {
        passwordRecords(of: key).compactMap { $0.record["access key"] }
    }

    private func passwordRecords(of key: SecurityKey) -> [(id: RecordID, record: Record)] {
        unpurged(Self.passwordKind).filter { $0.record["salt"] == Secret(key.status.salt) }
    }
}
