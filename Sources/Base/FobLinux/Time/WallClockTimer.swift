import CFobLinux
import Glibc

/// Becomes readable at a time of day, and also whenever the clock is set or the computer wakes.
package struct WallClockTimer: Sendable {
    package let events: FileDescriptor

    package init() throws {
        let number = timerfd_create(CLOCK_REALTIME, Int32(TFD_CLOEXEC | TFD_NONBLOCK))
        guard number >= 0 else { throw SystemError(summary: "Cannot make a timer") }
        events = FileDescriptor(owning: number, name: "a timer")
    }

    /// Resets the timer to fire at `time`. With `nil`, it fires only when the clock is set.
    package func set(to time: UnixTime?) {
        let seconds = Int(max(1, min(time ?? .max, TimeFormat.latestTime)))
        var setting = itimerspec(it_interval: timespec(), it_value: timespec(tv_sec: seconds, tv_nsec: 0))
        _ = try? events.readSome(upTo: 8)
        timerfd_settime(events.number, Int32(TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET), &setting, nil)
    }
}
