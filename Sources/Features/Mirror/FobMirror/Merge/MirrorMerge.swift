import FobLinux
import FobMirrorState
import FobText
import FobTransfer
import FobVault

/// One merge of the vault with a mirror. It touches no file, and uses the time only to label what it writes.
///
/// Save ``records`` before writing ``database``, which says that the vault has taken the phone's changes.
/// docs/vault-format.md has the rules.
package struct MirrorMerge {
    /// The vault's records, with what the phone has added and changed.
    package let records: Records
    /// The database to write, or `nil` if the file is right as it is.
    package let database: KeePassDatabase?
    /// What the phone has added and changed, as whole sentences.
    package let arrivals: [String]
    /// Sentences about entries that were left as they are.
    package let warnings: [String]
    /// What matches the query and is not put into the file.
    package let leftOut: [MirrorOutcome.LeftOut]
    /// How many accounts and passkeys the file has outside its recycle bin.
    package let accountCount: Int
    package let passkeyCount: Int

    package init(
        _ records: Records, with original: KeePassDatabase, conflictCopies: [KeePassDatabase] = [],
        for mirror: Mirror, at now: UnixTime
    ) {
        var vaultUpdate = VaultUpdate(VaultItems(records, for: mirror), queryText: mirror.queryText, at: now)
        var database = original
        var untaken = vaultUpdate.take(from: original)
        var warnings: [String] = []
        for copy in conflictCopies {
            let untakenInCopy = vaultUpdate.take(from: copy)
            let rescue = database.rescue(
                from: copy, untaken: untakenInCopy, records: vaultUpdate.vault.records, at: now)
            untaken.formUnion(rescue.copied.intersection(untakenInCopy))
            warnings += rescue.warnings
        }
        let isVaultUnchanged = vaultUpdate.vault.records == records
        let vault = isVaultUnchanged ? vaultUpdate.vault : VaultItems(vaultUpdate.vault.records, for: mirror)
        let unchanged =
            isVaultUnchanged && conflictCopies.isEmpty
            ? vaultUpdate.unchanged : vault.unchangedEntries(in: database, reader: &vaultUpdate.reader)
        var fileUpdate = FileUpdate(
            database, from: vault, reader: vaultUpdate.reader, leaving: untaken, at: now)
        fileUpdate.run(skipping: unchanged)

        self.records = fileUpdate.vault.records
        self.database = fileUpdate.database == original ? nil : fileUpdate.database
        arrivals = vaultUpdate.arrivals
        self.warnings = vaultUpdate.warnings + warnings + fileUpdate.warnings
        leftOut = fileUpdate.leftOut + fileUpdate.onPhone.partsLeftOut
        accountCount = fileUpdate.onPhone.count { $0.kind == .account }
        passkeyCount = fileUpdate.onPhone.count { $0.kind == .passkey }
    }
}
