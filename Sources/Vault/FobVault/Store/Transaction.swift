import FobLinux
import FobText

/// One write of the vault. Every write runs under the vault's lock, and takes these steps:
///
/// 1. It merges the backups that the vault does not know, and whatever copies the caller has opened.
/// 2. It makes the caller's change.
/// 3. It replaces the vault file. From here on the change is saved, and nothing throws.
/// 4. It brings the backups up to date. If that is interrupted, the next transaction finishes it.
struct Transaction {
    let store: VaultStore
    /// The records on disk, or `nil` if the vault is being created or replaced.
    let stored: Records?
    let keys: VaultKeys
    /// The keys to encrypt the saved vault with, if they change.
    var newKeys: VaultKeys?
    /// Further keys that backups may be encrypted with.
    var otherKeys: [DataKey] = []

    func run<Result>(
        merging: (inout CopyMerger) throws -> Void, changing: (inout Records) throws -> Result
    ) throws -> Result {
        var start = stored ?? Records()
        start.recheckBackupsIfPurgedElsewhere(in: store.homeID)
        var backupUpdater = BackupUpdater(store: store, log: start[backupLogOf: store.homeID])
        var merger = CopyMerger(start, home: store.homeID)
        let history = KeyHistory(
            vaultID: (newKeys ?? keys).vaultID, current: keys.dataKey,
            retired: merger.records.retiredKeys + otherKeys)
        try backupUpdater.mergeUnknownBackups(into: &merger, with: history, reportingChanges: stored != nil)
        try merging(&merger)
        // A clock that is behind must not shorten the time for which a purge can be undone.
        merger.finish(startingUndoPeriodAt: max(store.clock.now, backupUpdater.newestTime))

        var records = merger.records
        let result: Result
        do {
            result = try changing(&records)
        } catch {
            // The change may have failed because of something that was just merged. The merge is saved, so
            // that the user can see the cause.
            let canSaveMergeAlone = newKeys == nil && stored != nil
            if canSaveMergeAlone {
                try? commit(merger.records, notices: merger.notices, backupUpdater: &backupUpdater)
            }
            throw error
        }
        records.finalizePurges(since: merger.records, in: store.homeID)
        try commit(records, notices: merger.notices, backupUpdater: &backupUpdater)
        return result
    }

    private func commit(
        _ changed: Records, notices mergeNotices: [Notice], backupUpdater: inout BackupUpdater
    ) throws {
        var records = changed
        records.copyWebsites()
        let savingKeys = newKeys ?? keys
        let isRekeyed = savingKeys.dataKey != keys.dataKey
        if isRekeyed { records.retire(keys.dataKey) }
        let newNotices = mergeNotices + eraseExpiredHolds(in: &records)
        let notices = records.pendingNotices.filter { !newNotices.contains($0) } + newNotices
        records.pendingNotices = store.isAttended ? [] : notices

        let backupsNeedCleaning = isRekeyed || erasesStoredRecord(records)
        let needsBackup = isRekeyed || records.backupContents != stored?.backupContents
        if backupsNeedCleaning { records.changeEveryBackupLog { $0.checked = [] } }
        records.recordPurgeCount(in: store.homeID)
        if needsBackup { try backupUpdater.prepareBackup(of: &records, with: savingKeys) }

        if needsBackup || records != stored { try store.write(records, with: savingKeys) }

        if store.isAttended { notices.map(\.message).forEach(store.warn) }
        do {
            try backupUpdater.finish(records, with: savingKeys)
        } catch {
            // A command that only reads the vault should not complain of a full disk. The diagnostics report
            // whatever is not backed up.
            if needsBackup {
                store.warn(
                    "The change is saved, but the backups are not up to date. Fob will try again. \(error)")
            }
        }
        if needsBackup { backupUpdater.warnOfUnmergedBackups(records, keys: savingKeys) }
        if backupsNeedCleaning { warnOfDamagedFiles(isRekeyed: isRekeyed) }
    }

    /// Returns a notice that lists what was erased, if anything was.
    private func eraseExpiredHolds(in records: inout Records) -> [Notice] {
        let labels = records.heldRecords.filter { $0.expiresAt <= store.clock.now }.map(\.label)
        records.nextErasure = records.eraseExpiredHolds(at: store.clock.now)
        guard !labels.isEmpty else { return [] }
        let list = labels.formattedAsList(atMost: 10)
        return [
            Notice(
                "Fob has erased for good what another computer purged \(HeldRecord.lifetimeInDays) days ago: \(list)."
            )
        ]
    }

    /// Whether saving `records` permanently erases a record that is on disk now.
    private func erasesStoredRecord(_ records: Records) -> Bool {
        guard let stored else { return false }
        return records.finalTombstones.all.contains { stored.hasUnpurged($0.kind, $0.id) }
    }

    /// A damaged file cannot be rewritten, so it keeps the old key and the purged records.
    private func warnOfDamagedFiles(isRekeyed: Bool) {
        for path in store.damagedFiles {
            let warning: Message =
                isRekeyed
                ? "\(path) is damaged and may still open with the old key."
                : "\(path) is damaged and may still hold what was purged."
            store.warn(warning.suggesting(VaultFileRemedy.deleteUnlessNeeded))
        }
    }
}
