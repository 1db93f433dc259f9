import FobHardware
import FobKeyAccounts
import FobLinux
import FobVault
import Synchronization

/// Keeps the accounts of plugged-in keys at hand for a terminal, which must never wait for a key.
package final class KeyMonitor: Sendable {
    private let state = Mutex(
        (
            survey: ConnectedKeys(), isStale: false, isReading: false, due: UnixTime.max,
            task: Task<Void, Never>?.none
        ))
    private let clock: WallClock
    private let vault: Vault?

    /// - Parameter vault: For the passwords that it remembers.
    package init(vault: Vault?, clock: WallClock) {
        (self.vault, self.clock) = (vault, clock)
        let task = Task { [weak self] in
            for await event in CardReader.events() {
                if case .service = event { continue }
                self?.state.withLock { $0.isStale = true }
                _ = self?.latestKeys()
            }
        }
        state.withLock { $0.task = task }
    }

    deinit { state.withLock { $0.task?.cancel() } }

    var isReading: Bool { state.withLock { $0.isReading || $0.isStale } }

    /// The last reading. It starts another if a key has come or gone, a code has expired, or it is old.
    func latestKeys() -> ConnectedKeys {
        state.withLock { state in
            let now = clock.now
            guard !state.isReading,
                state.isStale || now >= state.due
                    || state.survey.accounts.contains(where: { $0.hasExpired(at: now) })
            else { return state.survey }
            (state.isStale, state.isReading) = (false, true)
            runOnNewThread { [self] in
                let survey = ConnectedKeys(at: now, records: try? vault?.settingsRecords())
                self.state.withLock {
                    ($0.survey, $0.isReading, $0.due) = (
                        survey, false, now + (survey.warnings.isEmpty ? 30 : 3)
                    )
                }
            }
            return state.survey
        }
    }
}
