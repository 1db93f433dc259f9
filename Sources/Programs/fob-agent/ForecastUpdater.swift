import CFobLinux
import Dispatch
import FobLinux
import FobLucky
import FobSession
import FobText
import FobVault
import Synchronization

/// Whenever there is a key, keeps the herald's forecast up to date and collects what was clicked.
final class ForecastUpdater: Sendable {
    private let store: VaultStore
    private let holder: KeyHolder
    private let herald: NotificationScheduler
    private let watch: FolderWatch
    private let bell: WakeupPipe
    private let alarm: WallClockTimer
    private let lentKey = Mutex<DataKey?>(nil)

    init(home: Path, holder: KeyHolder, herald: NotificationScheduler) throws {
        store = VaultStore(folder: home, isAttended: false, warn: warn)
        (self.holder, self.herald) = (holder, herald)
        (watch, bell, alarm) = try (FolderWatch(), WakeupPipe(), WallClockTimer())
    }

    /// Whether the user has notifications on, for which the agent must stay.
    var isWanted: Bool { DeviceState(in: store.folder).notifies }

    func start() { DispatchQueue(label: "forecast").async { self.run() } }

    /// Gives it a key for one forecast, which it makes even if the vault locks meanwhile.
    func lend(_ key: DataKey) {
        lentKey.withLock { $0 = key }
        bell.signal()
    }

    private func run() {
        var made = ForecastInputs()
        while true { takeTurn(&made) }
    }

    // Inside the endless loop, it sends Swift 6.3's optimizer into one of its own.
    @inline(never) private func takeTurn(_ made: inout ForecastInputs) {
        for folder in [store.folder, store.path.resolved.parent] { watch.add(folder) }
        watch.drain()
        bell.drain()
        let now = store.clock.now
        alarm.set(to: isWanted ? TimeFormat.midnight(daysAfter: 1, now) : nil)
        do {
            try refresh(&made, at: now)
            _ = [watch.events, bell.readEnd, alarm.events].wait(seconds: nil)
        } catch {
            warn("Lucky codes were not brought up to date. \(error)")
            // A failed write is itself an event in the folder, which must not start the next try at once.
            _ = [bell.readEnd].wait(seconds: 60)
        }
    }

    /// What the herald's forecast was made from. Most changes to the folder leave both as they are.
    private struct ForecastInputs {
        var file: (status: FileStatus?, day: UnixTime)?
        var basis: Int?
    }

    private func refresh(_ made: inout ForecastInputs, at now: UnixTime) throws {
        let vault = (lentKey.withLock { $0.take() } ?? holder.key).map { Vault(store: store, key: $0) }
        defer { reportingTrouble { try vault?.collectClicks() } }
        guard isWanted else {
            made = ForecastInputs()
            herald.update { $0.forecast = nil }
            return holder.bell.signal()
        }
        guard let vault else {
            // As at login. An empty forecast that soon runs out brings the reminder to unlock.
            return herald.update { $0.forecast = $0.forecast ?? Forecast(until: now + 120) }
        }
        let file = (store.path.status, TimeFormat.midnight(daysAfter: 0, now))
        guard made.file.map({ $0 == file }) != true else { return }
        defer { fob_release_memory() }
        let basis = Forecast.Inputs(try vault.accountRecords(), at: now)
        if basis.hashValue != made.basis {
            let forecast = try Forecast(basis)
            herald.update { $0.forecast = forecast }
        }
        made = ForecastInputs(file: file, basis: basis.hashValue)
    }
}
