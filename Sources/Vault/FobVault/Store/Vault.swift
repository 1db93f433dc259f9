import FobLinux
import FobOTP
import FobText

/// An unlocked vault. It holds only the key, so every call reads the file as it is at that moment.
package struct Vault: Sendable {
    /// Chooses the records to decode, by their id and their folded search key.
    package typealias Filter = (RecordID, _ searchKey: Secret) -> Bool

    /// The ``Filter`` that skips every account and passkey. Other records have no search key, and are always decoded.
    package static func skipAll(_: RecordID, _: Secret) -> Bool { false }

    package let store: VaultStore
    package let key: DataKey

    package init(store: VaultStore, key: DataKey) {
        self.store = store
        self.key = key
    }

    /// Reads only the accounts section. That is quick, and works even if the rest of the file is damaged.
    package func accountRecords(where isWanted: Filter? = nil) throws -> Records {
        try read(.accounts, where: isWanted).records
    }

    /// Reads the accounts section without decoding the accounts, which is quicker still.
    package func recordsWithoutAccounts() throws -> Records { try accountRecords(where: Self.skipAll) }

    /// Reads every record, and checks the whole file.
    package func records(where isWanted: Filter? = nil) throws -> Records {
        try read(.whole, where: isWanted).records
    }

    /// Merges the backups and the sync folder, and then changes the records under the vault's lock. When this
    /// returns, the change is on disk.
    ///
    /// - Parameter spendsCounter: Also looks for higher counters in the sync files that are not otherwise
    ///   trusted.
    package func update<Result>(spendsCounter: Bool = false, _ change: (inout Records) throws -> Result)
        throws
        -> Result
    {
        let snapshot = try snapshot()
        let folderStatus = folderStatusBeforeWriting(
            from: snapshot, for: spendsCounter ? .counters : .changes)
        return try write(reusing: snapshot, merging: { folderStatus?.merge(into: &$0) }, changing: change)
    }

    /// Writes a complete vault file, without the records that are local to this device.
    package func saveCopy(to path: Path) throws {
        let snapshot = try snapshot()
        try checkIsUpToDate(snapshot)
        try VaultDraft(of: snapshot.records.shared, keys: snapshot.keys).write(to: path)
    }

    /// Throws if an older vault has been put back, and the backups are under a newer key.
    package func checkIsUpToDate() throws { try checkIsUpToDate(snapshot()) }

    private func checkIsUpToDate(_ snapshot: Snapshot) throws {
        let history = KeyHistory(of: snapshot.records, keys: snapshot.keys)
        if let newer = store.backups.newer(than: history, among: store.backups.files()) {
            throw store.outOfDateFailure(behind: newer)
        }
    }

    /// The whole vault at one moment.
    struct Snapshot {
        let nonce: [UInt8]
        let records: Records
        let keys: VaultKeys
    }

    func snapshot() throws -> Snapshot {
        let (header, records) = try read(.whole)
        return try Snapshot(nonce: header.nonce, records: records, keys: VaultKeys(of: header, dataKey: key))
    }

    /// Runs a ``Transaction`` under the vault's lock.
    ///
    /// - Parameter snapshot: Is used instead of reading the vault again, if the file has not changed since it
    ///   was taken.
    func write<Result>(
        reusing snapshot: Snapshot? = nil, rekeyingTo newKeys: VaultKeys? = nil,
        readingBackupsWith otherKeys: [DataKey] = [],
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

    private func read(_ scope: VaultFile.ReadScope, where isWanted: Filter? = nil) throws -> (
        header: Header, records: Records
    ) {
        let file = try store.read(scope)
        guard file.header.keyID == key.id else {
            throw Failure(
                "The vault's passphrase or recovery code was changed meanwhile.",
                code: .vaultKeyChanged, remedy: CommonRemedy.tryAgain)
        }
        return try store.explainingDamage {
            (file.header, try file.recordsByDecryptingInPlace(key: key, where: isWanted))
        }
    }
}
