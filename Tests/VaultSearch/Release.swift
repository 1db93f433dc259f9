import FobSession
import FobSupport
import FobVault

/// What release 0.1.0 cannot do. The search is built against that too, to show that it finds its faults.
extension Session {
    /// The recovery code that Fob shows when a merge has left none.
    func owedCode() -> RecoveryCode? {
        #if FIRST_RELEASE
            nil
        #else
            issueOwedRecoveryCode()
        #endif
    }

    /// `fob backups restore latest --purged`.
    func bringBackPurged() throws {
        guard let latest = store.backups.newestIntact?.path else { return }
        #if FIRST_RELEASE
            _ = try restore(from: latest)
        #else
            _ = try restore(from: latest, includingPurged: true)
        #endif
    }
}
