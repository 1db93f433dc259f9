import FobAccounts
import FobLinux

extension Code {
    /// Waits out the last two seconds of a code, which would expire before the user could submit it.
    ///
    /// This is for a code that is copied or typed unseen. Without a period, as for HOTP, it returns at once.
    package static func waitUntilUsable(period: UInt64?, by clock: WallClock, willWait: () -> Void = {})
        throws
    {
        guard let period, period > 0 else { return }
        _ = try waitForTime(withSecondsLeft: min(2, period), ofPeriod: period, by: clock) { _ in willWait() }
    }
}
