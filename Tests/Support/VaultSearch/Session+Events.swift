import FobMaintenance
import FobSession
import FobVault

extension Session {
    /// Does what `fob backups restore latest --purged` does.
    func restorePurged() throws {
        guard let latest = store.backups.newestIntact?.path else { return }
        _ = try restore(from: latest, includingPurged: true)
    }
}
