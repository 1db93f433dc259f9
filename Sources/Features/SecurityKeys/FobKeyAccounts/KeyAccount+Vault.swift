import FobHardware
import FobVault

/// A key holds only names and secrets. The vault stores an account's sites and backup codes, under an id that
/// comes from its name.
extension KeyAccount {
    package var backupCodeOwner: BackupCodeOwner {
        .keyAccount(id: id, issuer: credential.issuer, name: credential.name)
    }

    /// Moves the sites and backup codes to the account's new name. If the vault is locked, they keep the old one.
    package func handDetails(to renamed: KeyAccount, in vault: Vault?) throws {
        guard let vault, id != renamed.id else { return }
        let records = try vault.recordsWithoutAccounts()
        guard !records.sites(of: [id]).isEmpty || !records.backupCodes(of: backupCodeOwner).isEmpty else {
            return
        }
        try vault.update { records in
            try records.handDetails(from: backupCodeOwner, to: renamed.backupCodeOwner)
            records.setSites([], of: [id])
        }
    }
}

extension OATHCredential {
    var backupCodeOwner: BackupCodeOwner {
        .keyAccount(id: RecordID(derivedFrom: id), issuer: issuer, name: name)
    }
}

extension Records {
    /// Copies the sites, and moves the backup codes so that only one list of them is struck off.
    mutating func handDetails(from old: BackupCodeOwner, to new: BackupCodeOwner) throws {
        setSites(sites(of: new.ids).addingNew(sites(of: old.ids)), of: new.ids)
        try moveBackupCodes(from: old, to: new)
    }
}
