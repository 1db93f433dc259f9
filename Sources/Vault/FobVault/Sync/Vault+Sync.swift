import FobLinux
import FobText

extension Vault {
    /// A quiet device still publishes this often, so that the others can tell when it was last seen.
    private static let heartbeatInterval: UInt64 = 86_400

    /// The ids of the keys that are known to have replaced this one. While there are any, sync is paused.
    package func successors(in records: Records? = nil) throws -> [String] {
        try (records ?? settingsRecords()).successors(of: key)
    }

    /// The folder that this home last synced through.
    package func lastSyncFolder() throws -> Path? {
        try settingsRecords()[syncFolderOf: store.homeID]
    }

    package func status(of folder: SyncFolder) throws -> SyncFolderStatus {
        try SyncFolderStatus(of: folder, from: snapshot(), at: store.path, reading: .everything)
    }

    /// Merges the folder's files and publishes this device's.
    ///
    /// The folder is never touched under the vault's lock, so one that hangs holds up no other command.
    ///
    /// - Parameter isSetUp: Publishes even into a folder that has none of this vault's files.
    /// - Returns: The folder as it was found.
    package func sync(
        with folder: SyncFolder, as name: String, isThorough: Bool = false, isSetUp: Bool = false
    ) throws -> SyncFolderStatus {
        try folder.budget.withLock(on: store.syncLock) {
            let before = try snapshot()
            let survey = try SyncFolderStatus(
                of: folder, from: before, at: store.path, reading: isThorough ? .everything : .changes)
            guard survey.holdsThisVault || isSetUp else { return survey }
            let records = try write(reusing: before) {
                survey.merge(into: &$0, isSetUp: isSetUp)
            } changing: { records in
                records[syncFolderOf: store.homeID] = folder.path
                return records
            }
            guard records.successors(of: key).isEmpty, let device = records.thisDevice else { return survey }

            let now = store.clock.now
            let published = device == before.records.thisDevice ? survey.published : nil
            let isDue =
                published?.lastSeen(device).map { max($0, now) - min($0, now) >= Self.heartbeatInterval }
                ?? true
            let isBehind = survey.files.contains { $0.isThisDevice && $0.state == .rolledBack }
            guard isDue || isBehind || published?.userRecords != records.userRecords else { return survey }
            var copy = records.shared
            copy.merge(survey.incoming.filter { $0 == .device })
            copy.recordPublication(as: device, named: name, at: now)
            try folder.publish(VaultFile(sealing: copy, with: before.keys), as: device, key: key)
            return survey
        }
    }

    /// A folder that cannot be read stops no change. What it has is merged when it is back.
    func folderStatusBeforeWriting(from snapshot: Snapshot, for depth: SyncFolderStatus.Depth)
        -> SyncFolderStatus?
    {
        guard let folder = store.syncFolder() else { return nil }
        do {
            return try SyncFolderStatus(of: folder, from: snapshot, at: store.path, reading: depth)
        } catch {
            store.warn("Not synced. \(error)")
            return nil
        }
    }
}

extension VaultStore {
    /// Whether a home has synced since it last stopped, as far as can be told without a key.
    package static func hasSynced(in home: Path) -> Bool { !(home / syncLockName).isAbsent }

    package func forgetHavingSynced() throws { if !syncLock.isAbsent { try syncLock.remove() } }

    private static let syncLockName = "sync.lock"

    fileprivate var syncLock: Path { folder / Self.syncLockName }
}
