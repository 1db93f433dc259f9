import FobLinux
import FobText
import FobVault

extension RecordKind {
    fileprivate static let recoveryCode = RecordKind("auth0 recovery code")
}

/// A tenant's recovery code that the user keeps in the vault. A newer one erases none: only the tenant knows which holds.
package struct SavedRecoveryCode: Equatable, Sendable {
    package let id: RecordID
    package let account: String
    package let code: String
    package let addedAt: UnixTime
    /// It is stored before Auth0 confirms it, and that can fail.
    package let isConfirmed: Bool

    package var caption: String {
        "\(account), \(TimeFormat.localToTheMinute(addedAt))"
            + (isConfirmed ? "" : ", not known to be confirmed")
    }
    package var json: JSON {
        [
            "id": id.description, "account": account, "recovery_code": code, "added_at": addedAt,
            "confirmed": isConfirmed,
        ]
    }
}

extension Records {
    /// Newest first.
    package var savedRecoveryCodes: [SavedRecoveryCode] {
        unpurged(.recoveryCode).map {
            SavedRecoveryCode(
                id: $0, account: $1[text: "account"], code: $1[text: "code"],
                addedAt: $1[number: "added"] ?? 0, isConfirmed: $1[flag: "confirmed"])
        }.sorted { $0.addedAt > $1.addedAt }
    }

    package mutating func save(
        recoveryCode code: String, of login: SavedLogin, isConfirmed: Bool, at time: UnixTime
    ) {
        let id = savedRecoveryCodes.first { $0.code == code }?.id ?? .random()
        var record = self[.recoveryCode, id]
        (record[text: "account"], record[text: "code"], record[number: "added"], record[flag: "confirmed"]) =
            (login.label, code, time, isConfirmed)
        self[.recoveryCode, id] = record
    }

    package mutating func erase(_ kept: SavedRecoveryCode) { self[.recoveryCode, kept.id].purge() }
}
