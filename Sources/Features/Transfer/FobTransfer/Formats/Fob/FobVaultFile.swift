import FobOTP
import FobText
import FobVault

/// Another vault, a backup or a saved copy. Its keys and unlock methods are never imported.
enum FobVaultFile: ImportFormat {
    static let names = ["vault"]
    static let title = "Fob vault"
    static let isExport = false

    static func recognizes(_ file: ImportFile) -> Bool { VaultFile.startsWithMagic(file.bytes) }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let vault = try VaultFile(bytes: file.bytes)
        // This refuses a file whose key derivation is over the limit, before the user is asked for its passphrase.
        _ = try vault.header.cost()
        let key =
            try context.tools.ownDataKey(vault.header)
            ?? context.unlock(file) { try vault.header.dataKey(passphrase: Passphrase(Secret($0))) }
        let records = try vault.records(key: key)
        context.vaultCopies.append(records.shared)
        let accounts = records.accounts
        let active = records.completeDetails(of: accounts.active).map { ParsedEntry($0) }
        let trashed = accounts.trashed.map { ParsedEntry($0.details).with(isTrashed: true) }
        let passkeys = records.allPasskeys.map { passkey in
            ParsedEntry(passkeyFor: passkey.rpID, user: passkey.name) { passkey }
                .with(isTrashed: passkey.trashedAt != nil)
        }
        let unreadable = ParsedEntry(
            skipping: "", because: SkipReason(.unsupportedType, "It needs a newer Fob."))
        return active + trashed + passkeys + Array(repeating: unreadable, count: accounts.unreadableCount)
    }
}
