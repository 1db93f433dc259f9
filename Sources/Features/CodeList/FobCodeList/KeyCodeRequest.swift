import FobAccounts
import FobKeyAccounts
import FobLinux
import Synchronization

/// Asks a security key for one code on another thread, because the key may wait for a touch.
final class KeyCodeRequest: Sendable {
    private struct State {
        var isWaitingForTouch = false
        var result: Result<Code, any Error>?
    }

    let account: KeyAccount
    private let state = Mutex(State())

    /// Starts the request. For HOTP, that advances the key's counter.
    init(for account: KeyAccount, clock: WallClock) {
        self.account = account
        runOnNewThread { [self] in
            let result = Result {
                try account.takeCode(clock: clock) { self.state.withLock { $0.isWaitingForTouch = true } }
            }
            state.withLock { $0.result = result }
        }
    }

    var isWaitingForTouch: Bool { state.withLock { $0.isWaitingForTouch } }

    /// The key's answer, or `nil` until it has answered.
    var result: Result<Code, any Error>? { state.withLock { $0.result } }
}
