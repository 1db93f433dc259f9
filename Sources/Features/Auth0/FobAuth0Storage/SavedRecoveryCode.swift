import FobLinux
import FobText
import FobVault

extension RecordKind {
    fileprivate static let recoveryCode = RecordKind("auth0 recovery code")
}

/// A tenant's recovery code in the vault. A newer code erases no older one, because only the tenant knows which is valid.
package struct SavedRecoveryCode: Equatable, Sendable {
    package let id: RecordID
    /// The label of the login that the code belongs to.
    package let account: String
    package let code: String
    package let addedAt: UnixTime
    /// Whether Auth0 confirmed it. A code is saved first, and its confirmation can then fail.
    package let isConfirmed: Bool

    package var caption: String {
        let date = TimeFormat.dateAndTime(addedAt)
        return isConfirmed ? "\(account), \(date)" : "\(account), \(date), possibly unconfirmed"
    }

    package var json: JSON {
        [
            "id": id.description, "account": account, "recovery_code": code, "added_at": addedAt,
            "confirmed": isConfirmed,
        ]
    }
}

extension Records {
    /// The recovery codes, newest first.
    package var savedRecoveryCodes: [SavedRecoveryCode] {
        let codes = unpurged(.recoveryCode).map { id, record in
            SavedRecoveryCode(
                id: id, account: record[text: "account"], code: record[text: "code"],
                addedAt: record[number: "added"] ?? 0, isConfirmed: record[flag: "confirmed"])
        }
        return codes.sorted { $0.addedAt > $1.addedAt }
    }

    /// Saves a recovery code, or updates it if it is already saved.
    package mutating func save(
        recoveryCode code: String, of login: SavedLogin, isConfirmed: Bool, at time: UnixTime
    ) {
        let id = savedRecoveryCodes.first { $0.code == code }?.id ?? .random()
        var record = self[.recoveryCode, id]
        record[text: "account"] = login.label
        record[text: "code"] = code
        record[number: "added"] = time
        record[flag: "confirmed"] = isConfirmed
        self[.recoveryCode, id] = record
    }

    package mutating func erase(_ code: SavedRecoveryCode) { self[.recoveryCode, code.id].purge() }
}
