import CFobLinux
import Dispatch
import FobLinux
import FobLucky
import FobSession
import FobVault
import Synchronization

/// Whenever there is a key, keeps the herald's forecast up to date and collects what was clicked.
final class Forecaster: Sendable {
    private let store: VaultStore
    private let holder: KeyHolder
    private let herald: Herald
    private let watch: FolderWatch
    private let bell: Bell
    private let alarm: Alarm
    private let lentKey = Mutex<DataKey?>(nil)

    init(home: Path, holder: KeyHolder, herald: Herald) throws {
        store = VaultStore(folder: home, isAttended: false, warn: warn)
        (self.holder, self.herald) = (holder, herald)
        (watch, bell, alarm) = try (FolderWatch(), Bell(), Alarm())
    }

    /// Whether the user has notifications on, for which the agent must stay.
    var isWanted: Bool { DeviceState(in: store.folder).notifies }

    func start() { DispatchQueue(label: "forecast").async { self.run() } }

    /// Gives it a key for one forecast, which it makes even if the vault locks meanwhile.
    func lend(_ key: DataKey) {
        lentKey.withLock { $0 = key }
        bell.ring()
    }

    private func run() {
        var made = Made()
        while true { takeTurn(&made) }
    }

    // Inside the endless loop, it sends Swift 6.3's optimiser into one of its own.
    @inline(never) private func takeTurn(_ made: inout Made) {
        for folder in [store.folder, store.path.resolved.parent] { watch.add(folder) }
        watch.clear()
        bell.silence()
        let now = store.clock.now
        alarm.set(to: isWanted ? TimeText.midnight(daysAfter: 1, now) : nil)
        do {
            try refresh(&made, at: now)
            _ = [watch.events, bell.sound, alarm.sound].wait(seconds: nil)
        } catch {
            warn("Lucky codes were not brought up to date. \(error)")
            // A failed write is itself an event in the folder, which must not start the next try at once.
            _ = [bell.sound].wait(seconds: 60)
        }
    }

    /// What the herald's forecast was made from. Most changes to the folder leave both as they are.
    private struct Made {
        var file: (status: FileStatus?, day: UnixTime)?
        var basis: Int?
    }

    private func refresh(_ made: inout Made, at now: UnixTime) throws {
        let vault = (lentKey.withLock { $0.take() } ?? holder.key).map { Vault(store: store, key: $0) }
        defer { reportingTrouble { try vault?.collectClicks() } }
        guard isWanted else {
            made = Made()
            herald.update { $0.forecast = nil }
            return holder.bell.ring()
        }
        guard let vault else {
            // As at login. An empty forecast that soon runs out brings the reminder to unlock.
            return herald.update { $0.forecast = $0.forecast ?? Forecast(until: now + 120) }
        }
        let file = (store.path.status, TimeText.midnight(daysAfter: 0, now))
        guard made.file.map({ $0 == file }) != true else { return }
        defer { fob_release_memory() }
        let basis = Forecast.Basis(try vault.accountRecords(), at: now)
        if basis.hashValue != made.basis {
            let forecast = try Forecast(basis)
            herald.update { $0.forecast = forecast }
        }
        made = Made(file: file, basis: basis.hashValue)
    }
}
