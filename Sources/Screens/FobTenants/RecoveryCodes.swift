import FobAuth0
import FobSupport
import FobVault

extension RecordKind {
    fileprivate static let recoveryCode = RecordKind("auth0 recovery code")
}

/// A tenant's recovery code that the user keeps in the vault. A newer one erases none: only the tenant knows which holds.
package struct KeptRecoveryCode: Equatable, Sendable {
    package let account: String
    package let code: String
    package let addedAt: UnixTime

    package var json: JSON { ["account": account, "recovery_code": code, "added_at": addedAt] }
}

extension Records {
    /// Newest first.
    package var keptRecoveryCodes: [KeptRecoveryCode] {
        living(.recoveryCode).map {
            KeptRecoveryCode(
                account: $1[text: "account"], code: $1[text: "code"], addedAt: $1[number: "added"] ?? 0)
        }.sorted { $0.addedAt > $1.addedAt }
    }

    package mutating func keep(recoveryCode code: String, of login: SavedLogin, at time: UnixTime) {
        guard !keptRecoveryCodes.contains(where: { $0.code == code }) else { return }
        var record = Record()
        (record[text: "account"], record[text: "code"], record[number: "added"]) = (login.label, code, time)
        self[.recoveryCode, .random()] = record
    }
}
