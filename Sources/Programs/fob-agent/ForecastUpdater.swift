import CFobLinux
import Dispatch
import FobLinux
import FobLucky
import FobSession
import FobText
import FobVault
import Synchronization

/// Gives the scheduler a new forecast when the vault or the day changes, and collects the codes that were clicked.
///
/// It runs on its own thread, and can do either only while it has a key.
final class ForecastUpdater: Sendable {
    /// What the current forecast was made from. Most events in the vault's folder change neither part.
    private struct ForecastVersion {
        var file: FileVersion?
        var inputsHash: Int?
    }

    private struct FileVersion: Equatable {
        let status: FileStatus?
        let day: UnixTime
    }

    private let store: VaultStore
    private let keyHolder: KeyHolder
    private let scheduler: NotificationScheduler
    private let watch: FolderWatch
    private let wakeup: WakeupPipe
    private let midnightTimer: WallClockTimer
    private let oneTimeKey = Mutex<DataKey?>(nil)

    init(home: Path, keyHolder: KeyHolder, scheduler: NotificationScheduler) throws {
        store = VaultStore(folder: home, isAttended: false, warn: logWarning)
        self.keyHolder = keyHolder
        self.scheduler = scheduler
        watch = try FolderWatch()
        wakeup = try WakeupPipe()
        midnightTimer = try WallClockTimer()
    }

    var areNotificationsOn: Bool { DeviceState(in: store.folder).sendsNotifications }

    func start() { DispatchQueue(label: "forecast").async { self.run() } }

    /// Asks for one update with this key. The update is made even if the vault locks meanwhile.
    func update(using key: DataKey) {
        oneTimeKey.withLock { $0 = key }
        wakeup.signal()
    }

    private func run() {
        var version = ForecastVersion()
        while true { updateAndWait(&version) }
    }

    // Swift 6.3's optimizer never finishes if this is inlined into the endless loop.
    @inline(never) private func updateAndWait(_ version: inout ForecastVersion) {
        for folder in [store.folder, store.path.resolved.parent] { watch.add(folder) }
        watch.drain()
        wakeup.drain()
        let now = store.clock.now
        midnightTimer.set(to: areNotificationsOn ? TimeFormat.midnight(daysAfter: 1, now) : nil)
        do {
            try refresh(&version, at: now)
            _ = [watch.events, wakeup.readEnd, midnightTimer.events].wait(seconds: nil)
        } catch {
            logWarning("Lucky codes were not brought up to date. \(error)")
            // A failed write is itself an event in the folder, which must not start the next attempt at once.
            _ = [wakeup.readEnd].wait(seconds: 60)
        }
    }

    private func refresh(_ version: inout ForecastVersion, at now: UnixTime) throws {
        let key = oneTimeKey.withLock { $0.take() } ?? keyHolder.key
        let vault = key.map { Vault(store: store, key: $0) }
        defer { loggingErrors { try vault?.collectClicks() } }
        guard areNotificationsOn else {
            version = ForecastVersion()
            scheduler.update { $0.forecast = nil }
            if vault != nil { logIfVerbose("Notifications are off, so no forecast is made.") }
            // The agent may now have no reason to stay.
            keyHolder.wakeup.signal()
            return
        }
        guard let vault else {
            // There is no key yet, as after login. An empty forecast that soon runs out causes a reminder to unlock.
            scheduler.update { $0.forecast = $0.forecast ?? Forecast(until: now + 120) }
            return
        }
        let file = FileVersion(status: store.path.status, day: TimeFormat.midnight(daysAfter: 0, now))
        guard file != version.file else { return }
        defer { fob_release_memory() }
        let inputs = Forecast.Inputs(try vault.accountRecords(), at: now)
        if inputs.hashValue != version.inputsHash {
            let forecast = try Forecast(inputs)
            scheduler.update { $0.forecast = forecast }
        }
        version = ForecastVersion(file: file, inputsHash: inputs.hashValue)
    }
}
