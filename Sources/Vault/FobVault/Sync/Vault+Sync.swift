import FobLinux
import FobText

extension Vault {
    /// A device with no changes still publishes this often, so that the others can tell when it was last in
    /// use.
    private static let heartbeatInterval: UInt64 = 86_400

    /// The ids of the keys that are known to have replaced this one. While there are any, sync is paused.
    package func successors(in records: Records? = nil) throws -> [String] {
        try (records ?? recordsWithoutAccounts()).successors(of: key)
    }

    /// The folder that this home last synced through.
    package func lastSyncFolder() throws -> Path? {
        try recordsWithoutAccounts()[syncFolderOf: store.homeID]
    }

    package func status(of folder: SyncFolder) throws -> SyncFolderStatus {
        try SyncFolderStatus(of: folder, from: snapshot(), at: store.path, reading: .everything)
    }

    /// Syncs, unless the vault and the folder are as the last sync left them. That case reads only headers, and
    /// returns `nil`.
    package func syncIfNeeded(with folder: SyncFolder, as name: String) throws -> SyncFolderStatus? {
        if let mark = try validSyncMark(for: folder),
            !Self.isHeartbeatDue(lastPublishedAt: mark.publishedAt, now: store.clock.now)
        {
            return nil
        }
        return try sync(with: folder, as: name)
    }

    /// Merges the folder's files and publishes this device's.
    ///
    /// The folder is never accessed under the vault's lock, so a folder that hangs delays no other command.
    ///
    /// - Parameter isThorough: Reads every file, and not only those that have changed.
    /// - Parameter isSettingUp: Publishes even into a folder that has none of this vault's files.
    /// - Returns: The status of the folder before this device published.
    package func sync(
        with folder: SyncFolder, as name: String, isThorough: Bool = false, isSettingUp: Bool = false
    ) throws -> SyncFolderStatus {
        try folder.budget.withLock(on: store.syncLock) {
            // A thorough sync may find damage that the mark does not show, and may then fail to repair it.
            if isThorough { forgetSyncMark() }
            let vaultFile = VaultCopy(store.path)
            let before = try snapshot()
            let folderStatus = try SyncFolderStatus(
                of: folder, from: before, at: store.path, reading: isThorough ? .everything : .changes)
            guard folderStatus.holdsThisVault || isSettingUp else { return folderStatus }
            let records = try write(reusing: before) {
                folderStatus.merge(into: &$0, isSettingUp: isSettingUp)
            } changing: { records in
                records[syncFolderOf: store.homeID] = folder.path
                return records
            }
            let isPaused = !records.successors(of: key).isEmpty
            guard !isPaused, let device = records.thisDevice else { return folderStatus }

            let now = store.clock.now
            let published = device == before.records.thisDevice ? folderStatus.published : nil
            let isHeartbeatDue = Self.isHeartbeatDue(lastPublishedAt: published?.lastSeen(device), now: now)
            let isRolledBack = folderStatus.files.contains { $0.isThisDevice && $0.state == .rolledBack }
            var files = folderStatus.files.map(\.vaultCopy)
            var publishedAt = published?.lastSeen(device) ?? now
            if isHeartbeatDue || isRolledBack || published?.userRecords != records.userRecords {
                var copy = records.shared
                copy.merge(folderStatus.incoming.filter { $0 == .device })
                copy.recordPublication(as: device, named: name, at: now)
                let draft = try VaultDraft(of: copy, keys: before.keys)
                let ownFile = try folder.publish(draft, as: device)
                let isAlreadyReplaced = ownFile.header?.nonce != draft.header.nonce
                if isAlreadyReplaced { return folderStatus }
                files = files.filter { $0.device != device } + [ownFile]
                publishedAt = now
            }
            // A vault file that lacked something gets no mark, because a power cut could bring that file back.
            let lackedNothing = vaultFile.header?.nonce == before.nonce && records == before.records
            if lackedNothing, folderStatus.isUneventful {
                save(SyncMark(vaultFile: vaultFile, files: files, publishedAt: publishedAt))
            }
            return folderStatus
        }
    }

    /// A time far in the future counts too, because it comes from a clock that was wrong.
    private static func isHeartbeatDue(lastPublishedAt time: UnixTime?, now: UnixTime) -> Bool {
        guard let time else { return true }
        return max(time, now) - min(time, now) >= heartbeatInterval
    }

    /// An unreadable folder does not stop a change. Its contents are merged once it can be read again.
    func folderStatusBeforeWriting(from snapshot: Snapshot, for depth: SyncFolderStatus.Depth)
        -> SyncFolderStatus?
    {
        guard let folder = store.syncFolder() else { return nil }
        do {
            if try hasNothingToMerge(from: folder, into: snapshot, for: depth) { return nil }
            return try SyncFolderStatus(of: folder, from: snapshot, at: store.path, reading: depth)
        } catch {
            store.warnOfSyncState("Not synced. \(error)")
            return nil
        }
    }

    private func hasNothingToMerge(
        from folder: SyncFolder, into snapshot: Snapshot, for depth: SyncFolderStatus.Depth
    ) throws -> Bool {
        guard let mark = try validSyncMark(for: folder) else { return false }
        // A sync never reads the counters in files under a retired key, so its mark says nothing of them.
        let mayHaveUnreadCounters = depth == .counters && mark.files.contains { $0.header?.keyID != key.id }
        return !mayHaveUnreadCounters && mark.vaultFile.header?.nonce == snapshot.nonce
    }
}

extension VaultStore {
    /// Whether a home has synced since sync was last turned off. The lock file shows this without the vault's
    /// key.
    package static func hasSynced(in home: Path) -> Bool { !(home / syncLockName).isAbsent }

    package func forgetHavingSynced() throws {
        if !syncLock.isAbsent { try syncLock.remove() }
    }

    private static let syncLockName = "sync.lock"

    var syncLock: Path { folder / Self.syncLockName }

    /// Warns that sync does not work now, which the safety checks report too for as long as it is so.
    package func warnOfSyncState(_ message: Message) { warn(message.about(.syncState)) }
}
