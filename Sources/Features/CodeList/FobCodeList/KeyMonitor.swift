import FobHardware
import FobKeyAccounts
import FobLinux
import FobVault
import Synchronization

/// Reads the connected security keys in the background, because the live view must never wait for a key.
package final class KeyMonitor: Sendable {
    private struct State {
        var keys = ConnectedKeys()
        /// Whether a key has been connected or removed since the last read began.
        var isStale = false
        var isReading = false
        var nextReadTime = UnixTime.max
        var eventTask: Task<Void, Never>?

        func needsRead(at now: UnixTime) -> Bool {
            isStale || now >= nextReadTime || keys.accounts.contains { $0.hasExpired(at: now) }
        }
    }

    private let state = Mutex(State())
    private let clock: WallClock
    private let vault: Vault?

    private static let secondsBetweenReads: UInt64 = 30
    private static let secondsBeforeRetry: UInt64 = 3

    /// - Parameter vault: The vault that remembers the keys' passwords.
    package init(vault: Vault?, clock: WallClock) {
        self.vault = vault
        self.clock = clock
        let task = Task { [weak self] in
            for await event in CardReader.events() {
                if case .service = event { continue }
                self?.state.withLock { $0.isStale = true }
                _ = self?.latestKeys()
            }
        }
        state.withLock { $0.eventTask = task }
    }

    deinit { state.withLock { $0.eventTask?.cancel() } }

    var isReading: Bool { state.withLock { $0.isReading || $0.isStale } }

    /// The result of the last read. This starts another read if that result is out of date.
    func latestKeys() -> ConnectedKeys {
        state.withLock { state in
            let now = clock.now
            guard !state.isReading, state.needsRead(at: now) else { return state.keys }
            state.isStale = false
            state.isReading = true
            runOnNewThread { [self] in readKeys(at: now) }
            return state.keys
        }
    }

    private func readKeys(at time: UnixTime) {
        let keys = ConnectedKeys(at: time, records: try? vault?.recordsWithoutAccounts())
        state.withLock {
            $0.keys = keys
            $0.isReading = false
            $0.nextReadTime =
                time + (keys.warnings.isEmpty ? Self.secondsBetweenReads : Self.secondsBeforeRetry)
        }
    }
}
