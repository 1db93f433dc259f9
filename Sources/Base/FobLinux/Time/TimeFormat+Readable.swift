import FobText
import Glibc

/// Local times for sentences and screens. They follow the locale, in a program that has set one.
extension TimeFormat {
    /// `Dec 25, 2026`, or `25 Dec 2026` where the day comes first.
    package static func date(_ time: UnixTime) -> String {
        let isMonthFirst = localePattern(D_FMT).hasPrefix("%m")
        return format(time, isMonthFirst ? "%b %-d, %Y" : "%-d %b %Y", localtime_r)
    }

    /// `14:03`, or `2:03 PM` where clocks have twelve hours.
    package static func timeOfDay(_ time: UnixTime, withSeconds: Bool = false) -> String {
        let hasTwelveHours = localePattern(T_FMT).contains { "rIl".contains($0) }
        let minutes = withSeconds ? "%M:%S" : "%M"
        return format(time, hasTwelveHours ? "%-I:\(minutes) %p" : "%H:\(minutes)", localtime_r)
    }

    /// `Dec 25, 2026 at 14:03`.
    package static func dateAndTime(_ time: UnixTime) -> String { "\(date(time)) at \(timeOfDay(time))" }

    /// `Dec 25, 2026 at 14:03:09`, for telling apart things that may be from the same minute.
    package static func exactDateAndTime(_ time: UnixTime) -> String {
        "\(date(time)) at \(timeOfDay(time, withSeconds: true))"
    }

    /// `Yesterday`, `Today`, `Tomorrow`, or else the date.
    package static func day(_ time: UnixTime, relativeTo now: UnixTime) -> String {
        switch midnight(daysAfter: 0, time) {
        case midnight(daysAfter: -1, now): "Yesterday"
        case midnight(daysAfter: 0, now): "Today"
        case midnight(daysAfter: 1, now): "Tomorrow"
        default: date(time)
        }
    }

    private static func localePattern(_ item: Int) -> String {
        nl_langinfo(nl_item(item)).map { String(cString: $0) } ?? ""
    }
}
