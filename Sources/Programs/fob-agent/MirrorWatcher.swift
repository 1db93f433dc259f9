import Dispatch
import FobDBus
import FobLinux
import FobMirrorState
import FobSession
import FobText
import FobVault

/// Starts a `MirrorJob` whenever the vault, the mirror or a watched folder changes, while the vault is unlocked.
///
/// It only lists folders, and opens no file from the phone. It has a thread of its own, because a folder can hang.
final class MirrorWatcher {
    /// The files that a part of the job works on. A missing one has no status.
    private typealias Snapshot = [Path: FileStatus?]

    private let store: VaultStore
    private let keyHolder: KeyHolder
    private let watch: FolderAndKeyWatch
    private let announcer = ArrivalAnnouncer()
    /// The files as they were before each part last ran, so that a change during the job is not missed.
    private var handled: [MirrorJob.Part: Snapshot] = [:]
    private var retryTime: Double?
    private var retryDelay = shortestRetryDelay

    private static let shortestRetryDelay = 5.0
    private static let jobTimeout = 900.0

    /// Returns the pipe to signal when the vault locks or unlocks.
    static func start(home: Path, keyHolder: KeyHolder) throws -> WakeupPipe {
        let watch = try FolderAndKeyWatch()
        DispatchQueue(label: "mirror").async {
            let watcher = MirrorWatcher(home: home, keyHolder: keyHolder, watch: watch)
            while true { watcher.waitForChange(seconds: watcher.runJobIfNeeded()) }
        }
        return watch.keyChanges
    }

    private init(home: Path, keyHolder: KeyHolder, watch: FolderAndKeyWatch) {
        store = VaultStore(folder: home, isAttended: false, warn: logWarning)
        self.keyHolder = keyHolder
        self.watch = watch
    }

    /// Returns the time until the folders must be checked even if they send no event.
    @inline(never) private func runJobIfNeeded() -> Double? {
        DetachedChildren.reap()
        guard keyHolder.summary.keyID != nil else { return nil }
        watch.folders.add(store.folder)
        let device = DeviceState(in: store.folder)
        guard device.followsPhone else { return nil }
        watch.folders.add(store.path.resolved.parent)
        if let time = retryTime, time <= WallClock.uptime {
            handled = [:]
            retryTime = nil
        }

        let current: [MirrorJob.Part: Snapshot] = [
            .mirror: device.mirror.map(watchMirror) ?? [:],
            .watchedFolders: snapshot(of: device.watchedFolders.flatMap(watchBackups)),
        ]
        let changed = MirrorJob.Part.allCases.filter {
            current[$0]?.isEmpty == false && current[$0] != handled[$0]
        }
        handled = current
        if !changed.isEmpty {
            scheduleRetry(if: !runJob(changed))
            // The helper ends just after its report, and the next pass reaps it.
            return 1
        }
        // Network file systems and fresh mounts send no events, so the folders are also polled.
        return min(60, retryTime.map { $0 - WallClock.uptime } ?? 60)
    }

    private func watchMirror(_ mirror: MirrorLocation) -> Snapshot {
        let folder = mirror.file.parent
        startWatching(folder)
        let copies = (try? folder.children())?.filter { ConflictName($0.name, of: mirror.file.name) != nil }
        return snapshot(of: [store.path, mirror.file] + (copies ?? []) + (folder.isFolder ? [] : [folder]))
    }

    private func watchBackups(in folder: Path) -> [Path] {
        for folder in PhoneBackup.folders(in: folder) { startWatching(folder) }
        let backups = (try? PhoneBackup.all(in: folder)) ?? []
        return backups.map(\.path)
    }

    private func startWatching(_ folder: Path) {
        if !watch.folders.add(folder) { watch.folders.addArrival(of: folder) }
    }

    private func snapshot(of files: [Path]) -> Snapshot { Dictionary(files.map { ($0, $0.status) }) { $1 } }

    /// Returns false if the job should be tried again although nothing changes.
    private func runJob(_ parts: [MirrorJob.Part]) -> Bool {
        do {
            guard let job = try keyHolder.key.map({ try MirrorJob(parts, in: Vault(store: store, key: $0)) }),
                waitWhileUnlocked(for: job)
            else { return true }
            guard let report = job.report(within: 5) else { throw Failure("The helper did not finish.") }
            for problem in report.problems { logWarning(Message(problem)) }
            if announcer.announce(report.arrivals) { job.confirmArrivalsWereShown() }
            return !report.shouldRetry
        } catch {
            logWarning("The phone was not kept in step. \(error)")
            return false
        }
    }

    /// Returns false if the vault locks first. The job is then released, so that the helper soon ends.
    private func waitWhileUnlocked(for job: MirrorJob) -> Bool {
        let deadline = WallClock.uptime + Self.jobTimeout
        while true {
            _ = [job.events, watch.keyChanges.readEnd].wait(seconds: deadline - WallClock.uptime)
            guard watch.keyChanges.drain() else { return true }
            handled = [:]
            if keyHolder.summary.keyID == nil { return false }
        }
    }

    private func scheduleRetry(if hasFailed: Bool) {
        // One part's success does not cancel the retry of the other.
        guard retryTime == nil else { return }
        if hasFailed { retryTime = WallClock.uptime + retryDelay }
        retryDelay = hasFailed ? min(4 * retryDelay, 3600) : Self.shortestRetryDelay
    }

    @inline(never) private func waitForChange(seconds: Double?) {
        let hasKeyChanged = watch.wait(seconds: seconds, orFor: announcer.events)
        if hasKeyChanged { handled = [:] }
        announcer.processEvents()
    }
}
