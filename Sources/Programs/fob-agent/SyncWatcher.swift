import CFobLinux
import Dispatch
import FobLinux
import FobSession
import FobText
import FobVault

/// Syncs the vault whenever it or its sync folder changes, while the vault is unlocked.
///
/// It has a thread of its own, because a folder on a network can hang.
struct SyncWatcher: Sendable {
    private let store: VaultStore
    private let keyHolder: KeyHolder
    private let watch: FolderAndKeyWatch

    init(home: Path, keyHolder: KeyHolder) throws {
        store = VaultStore(folder: home, isAttended: false, warn: logWarning)
        self.keyHolder = keyHolder
        watch = try FolderAndKeyWatch()
    }

    func start() { DispatchQueue(label: "sync").async { run() } }

    func keyDidChange() { watch.keyChanges.signal() }

    private func run() {
        var syncedStatuses: [FileStatus?] = []
        while true {
            let folder = keyHolder.key == nil ? nil : DeviceState(in: store.folder).syncFolder
            for vaultFolder in [store.folder, store.path.resolved.parent] { watch.folders.add(vaultFolder) }
            let isWatched = folder.map(watch.folders.add) ?? true
            // Syncing touches the watched folders itself, so only a real difference starts another round.
            let ownFiles = [store.path, store.folder / DeviceState.fileName]
            let statuses = (ownFiles + ((try? folder?.children()) ?? [])).map(\.status)
            if statuses != syncedStatuses, sync(with: folder) {
                syncedStatuses = statuses
                fob_release_memory()
            }
            // Network file systems and fresh mounts send no events, so the folder is also polled.
            let pollInterval: Double = isWatched ? 60 : 5
            let hasKeyChanged = watch.wait(seconds: folder == nil ? nil : pollInterval)
            if hasKeyChanged { syncedStatuses = [] }
        }
    }

    /// Syncs once, and returns false if that failed and should be tried again.
    private func sync(with folder: Path?) -> Bool {
        guard let key = keyHolder.key else { return true }
        do {
            // After a change of passphrase the key is stale until the new one is handed over.
            guard let vault = try store.unlock(key: key) else { return true }
            // This comes first, so that a sync folder that is away cannot hold up a new idle time.
            keyHolder.setIdleTime(DeviceState(in: store.folder).idleTimeout(synced: try vault.settings()))
            vault.finishPendingWork()
            if let folder { _ = try vault.syncIfNeeded(with: SyncFolder(folder), as: ThisProcess.hostName) }
        } catch {
            // A key that was replaced meanwhile is not worth a warning.
            let isKeyStale = (error as? Failure)?.category == .locked
            if !isKeyStale { store.warn("The vault was not synced. \(error)") }
            // A failed write is itself an event in the folder, which must not start the next attempt at once.
            _ = [watch.keyChanges.readEnd].wait(seconds: 5)
            return false
        }
        return true
    }
}
