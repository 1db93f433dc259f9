import FobText
import FobVault

extension Vault {
    /// An export may be the last chance to save the accounts, so damage to the icons or passkeys must not stop it.
    package func recordsToExport() throws -> Records {
        do {
            return try records()
        } catch let error as UnreadableVault {
            let records = try accountRecords()
            store.warn("The accounts are intact, but are exported without icons or passkeys. \(error)")
            return records
        }
    }
}

extension Records {
    /// The warning for an export of the whole vault. Only a backup has the codes of accounts on security keys.
    package var keyBackupCodesNotExportedWarning: Message? {
        let labels = keyAccountsWithBackupCodes.map(\.label)
        guard !labels.isEmpty else { return nil }
        let list = labels.formattedAsList(atMost: 5)
        return "Only a backup of the vault has the backup codes of accounts on security keys: \(list)."
    }

    /// The warning for an export in a format that has no passkeys.
    package var passkeysNotExportedWarning: Message? {
        let count = passkeys.count
        guard count > 0 else { return nil }
        let warning: Message = plural(
            count, one: "Your passkey is not exported.",
            other: "Your \(count.withThousandsSeparators) passkeys are not exported.")
        return warning.suggesting(TransferRemedy.exportAsCredentialExchange)
    }
}
