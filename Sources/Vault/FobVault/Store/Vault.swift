import FobLinux
import FobOTP
import FobText

/// An unlocked vault. It holds only the key: every call reads the file as it is then.
package struct Vault: Sendable {
    /// Picks the records worth decoding, by id and folded search key.
    package typealias Filter = (RecordID, _ searchKey: Secret) -> Bool

    package let store: VaultStore
    package let key: DataKey

    package init(store: VaultStore, key: DataKey) {
        self.store = store
        self.key = key
    }

    /// The accounts section alone, which is quick and outlasts damage to the rest.
    package func accountRecords(where isWanted: Filter? = nil) throws -> Records {
        try open(store.read(.accounts), where: isWanted)
    }

    /// The accounts section without its accounts, which is quicker still.
    package func settingsRecords() throws -> Records { try accountRecords { _, _ in false } }

    /// Every record, with the whole file checked.
    package func records(where isWanted: Filter? = nil) throws -> Records {
        try open(store.read(.whole), where: isWanted)
    }

    /// Catches up, then changes the records under the lock. When this returns, the change is on disk.
    ///
    /// - Parameter spendsCounter: Also looks for higher counters in the sync files that are not merged.
    package func update<Result>(spendsCounter: Bool = false, _ change: (inout Records) throws -> Result)
        throws
        -> Result
    {
        let snapshot = try snapshot()
        let survey = folderStatusBeforeWriting(from: snapshot, for: spendsCounter ? .counters : .changes)
        return try write(reusing: snapshot, merging: { survey?.merge(into: &$0) }, changing: change)
    }

    /// Writes a complete vault file, less what belongs to this device alone.
    package func saveCopy(to path: Path) throws {
        let snapshot = try snapshot()
        try checkIsUpToDate(snapshot)
        try VaultFile(sealing: snapshot.records.shared, with: snapshot.keys).write(
            to: path, checkingWith: key)
    }

    /// Throws if an older vault has been put back, and the backups are under a newer key.
    package func checkIsUpToDate() throws { try checkIsUpToDate(snapshot()) }

    private func checkIsUpToDate(_ snapshot: Snapshot) throws {
        let history = KeyHistory(of: snapshot.records, keys: snapshot.keys)
        if let newer = store.backups.newer(than: history, among: store.backups.files()) {
            throw store.outOfDate(behind: newer)
        }
    }

    /// The whole vault at one moment.
    struct Snapshot {
        let nonce: [UInt8]
        let records: Records
        let keys: VaultKeys
    }

    func snapshot() throws -> Snapshot {
        let file = try store.read(.whole)
        return try Snapshot(
            nonce: file.header.nonce, records: open(file), keys: VaultKeys(of: file.header, dataKey: key))
    }

    /// Runs a ``PCSCTransaction``. `snapshot` saves reading the vault again, if that has not changed.
    func write<Result>(
        reusing snapshot: Snapshot? = nil, under newKeys: VaultKeys? = nil, opening otherKeys: [DataKey] = [],
        merging: (inout CopyMerger) throws -> Void = { _ in }, changing: (inout Records) throws -> Result
    ) throws -> Result {
        try store.withLock {
            let nonce = try store.read(.header).header.nonce
            let current = try (snapshot?.nonce == nonce ? snapshot : nil) ?? self.snapshot()
            let transaction = Transaction(
                store: store, stored: current.records, keys: current.keys, newKeys: newKeys,
                otherKeys: otherKeys)
            return try transaction.run(merging: merging, changing: changing)
        }
    }

    private func open(_ file: VaultFile, where isWanted: Filter? = nil) throws -> Records {
        guard file.header.keyID == key.id else {
            throw Failure(
                "The vault's passphrase or recovery code was changed meanwhile. Try again.",
                code: .vaultKeyChanged)
        }
        return try store.explainingDamage { try file.records(key: key, where: isWanted) }
    }
}
