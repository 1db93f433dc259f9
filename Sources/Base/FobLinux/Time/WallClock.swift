import CFobLinux
import Glibc

/// Seconds since 1970, in UTC.
package typealias UnixTime = UInt64

/// A source of the time of day. Code takes one as an argument, so that tests can set the time.
package struct WallClock: Sendable {
    private let read: @Sendable () -> Double

    /// Waits until this clock has moved on by some seconds.
    package let wait: @Sendable (Double) -> Void

    package static let system = WallClock { seconds(on: CLOCK_REALTIME) }

    package init(read: @escaping @Sendable () -> Double, wait: @escaping @Sendable (Double) -> Void = sleep) {
        self.read = read
        self.wait = wait
    }

    package var preciseNow: Double { max(0, read()) }

    package var now: UnixTime { UnixTime(preciseNow) }

    /// Seconds since boot, including time asleep. Deadlines use this, because setting the clock does not change it.
    package static var uptime: Double { seconds(on: CLOCK_BOOTTIME) }

    /// Whether a time service is keeping the system's clock right, or `nil` if the kernel will not say.
    package static var isSynchronized: Bool? {
        var state = timex()
        return adjtimex(&state) == -1 ? nil : state.status & STA_UNSYNC == 0
    }

    package static func sleep(seconds: Double) {
        let bounded = min(max(0, seconds), 1e9)
        var left = timespec(tv_sec: Int(bounded), tv_nsec: Int((bounded - bounded.rounded(.down)) * 1e9))
        while clock_nanosleep(CLOCK_BOOTTIME, 0, [left], &left) == EINTR {}
    }

    private static func seconds(on clock: clockid_t) -> Double {
        var time = timespec()
        clock_gettime(clock, &time)
        return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }
}
