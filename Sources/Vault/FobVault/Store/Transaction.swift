import FobLinux
import FobText

/// One write of the vault. Every write is one, under the vault's lock, and takes the same steps:
///
/// 1. It catches up with the backups that the vault does not know, and with whatever the caller has opened.
/// 2. It makes the caller's change.
/// 3. It replaces the vault file. From here on the change is saved, and nothing throws.
/// 4. It brings the backups up to date. If that is cut short, the next transaction finishes it.
struct Transaction {
    let store: VaultStore
    /// What is on disk, or `nil` if the vault is being created or replaced.
    let stored: Records?
    let keys: VaultKeys
    /// The keys to save under, if they change.
    var newKeys: VaultKeys?
    /// More keys to open backups with.
    var otherKeys: [DataKey] = []

    func run<Result>(
        merging: (inout CopyMerger) throws -> Void, changing: (inout Records) throws -> Result
    ) throws -> Result {
        var start = stored ?? Records()
        start.recheckBackupsIfPurgedElsewhere(in: store.homeID)
        var upkeep = BackupUpdater(store: store, log: start[backupLogOf: store.homeID])
        var catchUp = CopyMerger(start, home: store.homeID)
        let history = KeyHistory(
            vaultID: (newKeys ?? keys).vaultID, current: keys.dataKey,
            retired: catchUp.records.retiredKeys + otherKeys)
        try upkeep.mergeUnknownBackups(into: &catchUp, with: history, reportingChanges: stored != nil)
        try merging(&catchUp)
        // A clock that is behind must not shorten the time for which a purge can be undone.
        catchUp.finish(holdingFrom: max(store.clock.now, upkeep.newestTime))

        var records = catchUp.records
        let result: Result
        do {
            result = try changing(&records)
        } catch {
            // The change may have failed over something that was just merged, which the user must get to see.
            if newKeys == nil, stored != nil { try? commit(catchUp.records, catchUp.notices, &upkeep) }
            throw error
        }
        records.finalizePurges(since: catchUp.records, in: store.homeID)
        try commit(records, catchUp.notices, &upkeep)
        return result
    }

    private func commit(_ changed: Records, _ newNotices: [Notice], _ upkeep: inout BackupUpdater) throws {
        var records = changed
        let finalKeys = newKeys ?? keys
        let isRekeyed = finalKeys.dataKey != keys.dataKey
        if isRekeyed { records.retire(keys.dataKey) }
        let expired = records.heldRecords.filter { $0.erasedAt <= store.clock.now }.map(\.label)
        records.nextErasure = records.eraseExpiredHolds(at: store.clock.now)
        var newNotices = newNotices
        if !expired.isEmpty {
            let list = expired.formattedAsList(atMost: 10)
            newNotices.append(
                Notice(
                    "Erased, \(HeldRecord.lifetimeInDays) days after its purge on another computer: \(list).")
            )
        }
        let notices = records.pendingNotices.filter { !newNotices.contains($0) } + newNotices
        records.pendingNotices = store.isAttended ? [] : notices

        let hasErased = records.finalTombstones.all.contains { stored?.hasUnpurged($0.kind, $0.id) == true }
        let needsBackup = isRekeyed || records.backupContents != stored?.backupContents
        if isRekeyed || hasErased { records.changeEveryBackupLog { $0.checked = [] } }
        records.recordPurgeCount(in: store.homeID)
        if needsBackup { try upkeep.prepareBackup(of: &records, with: finalKeys) }

        if needsBackup || records != stored { try store.write(records, with: finalKeys) }

        if store.isAttended { notices.map(\.message).forEach(store.warn) }
        do {
            try upkeep.finish(records, with: finalKeys)
        } catch  where needsBackup {
            store.warn(
                "The change is saved, but the backups are not up to date. Fob will try again. \(error)")
        } catch {
            // Reading a vault is no reason to complain of a full disk. `fob doctor` says what is not backed up.
        }
        if needsBackup { upkeep.warnOfUnmergedBackups(records, keys: finalKeys) }
        guard isRekeyed || hasErased else { return }
        // A damaged file cannot be rewritten, so it stays as it was.
        for path in store.damagedFiles {
            store.warn(
                isRekeyed
                    ? "\(path) is damaged and may still open with the old key. Delete it unless you need it."
                    : "\(path) is damaged and may still hold what was purged. Delete it unless you need it.")
        }
    }
}
