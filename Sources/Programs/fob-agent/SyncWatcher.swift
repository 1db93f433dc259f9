import CFobLinux
import Dispatch
import FobLinux
import FobSession
import FobText
import FobVault

/// Keeps the vault in step with its sync folder while it is unlocked.
///
/// It has a thread of its own, because a folder on a network can hang.
struct SyncWatcher: Sendable {
    private let store: VaultStore
    private let holder: KeyHolder
    private let watch: FolderWatch
    private let bell: WakeupPipe

    init(home: Path, holder: KeyHolder) throws {
        store = VaultStore(folder: home, isAttended: false, warn: warn)
        self.holder = holder
        watch = try FolderWatch()
        bell = try WakeupPipe()
    }

    func start() { DispatchQueue(label: "sync").async { follow() } }

    /// Says that there is a new key.
    func wake() { bell.signal() }

    private func follow() {
        var seen: [FileStatus?] = []
        while true {
            let folder = holder.key == nil ? nil : DeviceState(in: store.folder).syncFolder
            for own in [store.folder, store.path.resolved.parent] { watch.add(own) }
            let isWatched = folder.map(watch.add) ?? true
            // Syncing touches the watched folders itself, so only a real difference starts another round.
            let state = ([store.path] + ((try? folder?.children()) ?? [])).map(\.status)
            if state != seen, catchUp(with: folder) {
                seen = state
                fob_release_memory()
            }
            // Network file systems and fresh mounts announce nothing, so the folder is also looked at now and then.
            let ready = [watch.events, bell.readEnd].wait(seconds: folder == nil ? nil : isWatched ? 60 : 5)
            if bell.drain() { seen = [] }
            if !ready.isEmpty { WallClock.sleep(seconds: 0.1) }
            watch.drain()
        }
    }

    /// Returns false if it should be tried again later.
    private func catchUp(with folder: Path?) -> Bool {
        guard let key = holder.key else { return true }
        do {
            // After a change of passphrase the key is stale until the new one is handed over.
            guard let vault = try store.unlock(key: key) else { return true }
            vault.finishPendingWork()
            if let folder { _ = try vault.sync(with: SyncFolder(folder), as: ThisProcess.hostName) }
            holder.setIdleTime(try vault.settings().idleTimeout)
        } catch {
            // A key that went stale meanwhile is no news.
            if (error as? Failure)?.category != .locked { store.warn("Not synced. \(error)") }
            // A failed write is itself an event in the folder, which must not start the next try at once.
            _ = [bell.readEnd].wait(seconds: 5)
            return false
        }
        return true
    }
}
