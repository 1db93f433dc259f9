import FobMaintenance
import FobSession
import FobVault

extension Session {
    /// The recovery code that Fob shows when a merge has left none.
    func owedCode() -> RecoveryCode? {
        issueRecoveryCodeIfNeeded()
    }

    /// `fob backups restore latest --purged`.
    func bringBackPurged() throws {
        guard let latest = store.backups.newestIntact?.path else { return }
        _ = try restore(from: latest, includingPurged: true)
    }
}
