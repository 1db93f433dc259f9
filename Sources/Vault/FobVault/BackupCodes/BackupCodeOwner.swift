extension RecordKind {
    /// The backup codes of an account on a security key, under that account's id.
    static let keyBackupCodes = RecordKind("key backup codes", flags: .withAccounts)
}

/// An account that can have backup codes.
package enum BackupCodeOwner: Hashable, Sendable {
    case account(Account)
    /// The vault stores the names with the codes, because the codes are needed most when the key is lost.
    case keyAccount(id: RecordID, issuer: String, name: String)

    package var label: String {
        switch self {
        case .account(let account): account.label
        case .keyAccount(_, let issuer, let name): AccountDetails.label(issuer: issuer, name: name)
        }
    }

    package var ids: [RecordID] {
        switch self {
        case .account(let account): account.ids
        case .keyAccount(let id, _, _): [id]
        }
    }

    var kind: RecordKind {
        switch self {
        case .account: .account
        case .keyAccount: .keyBackupCodes
        }
    }
}

extension Records {
    /// The accounts on security keys that have backup codes here, whether or not a key is connected.
    package var keyAccountsWithBackupCodes: [BackupCodeOwner] {
        unpurged(.keyBackupCodes).filter { !$0.record.listedBackupCodes.isEmpty }.map { id, record in
            .keyAccount(
                id: id, issuer: record[text: AccountField.issuer], name: record[text: AccountField.name])
        }
    }
}
