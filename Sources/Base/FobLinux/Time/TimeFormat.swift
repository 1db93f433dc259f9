import FobText
import Glibc

/// Times as people type and read them.
package enum TimeFormat {
    /// The last second of the year 9999. Anything later is most likely milliseconds.
    package static let latestTime: UnixTime = 253_402_300_799

    /// Reads Unix seconds or ISO 8601. As in that standard, a time without a zone is local.
    package static func parse(_ text: String) -> UnixTime? {
        let text = text.trimmed.uppercased()
        let digits = text.hasPrefix("@") ? text.dropFirst() : text[...]
        guard let time = UnixTime(digits) ?? ISO8601Parser.parse(text), time <= latestTime else { return nil }
        return time
    }

    /// `2026-12-25 14:03:09` in the local zone.
    package static func local(_ time: UnixTime) -> String { format(time, "%Y-%m-%d %H:%M:%S", localtime_r) }

    /// `2026-12-25 14:03` in the local zone.
    package static func localToTheMinute(_ time: UnixTime) -> String {
        format(time, "%Y-%m-%d %H:%M", localtime_r)
    }

    /// `2030-01-31T12:00:00.000Z`.
    package static func iso(_ time: UnixTime) -> String { format(time, "%Y-%m-%dT%H:%M:%S.000Z", gmtime_r) }

    /// `20261225T140309Z`, which suits a file name.
    package static func compact(_ time: UnixTime) -> String { format(time, "%Y%m%dT%H%M%SZ", gmtime_r) }

    /// The start of the local day that is `days` after that of `time`.
    package static func midnight(daysAfter days: Int, _ time: UnixTime) -> UnixTime {
        var seconds = time_t(min(time, latestTime))
        var fields = tm()
        tzset()
        localtime_r(&seconds, &fields)
        fields.tm_hour = 0
        fields.tm_min = 0
        fields.tm_sec = 0
        // This makes `mktime` work out whether daylight saving time applies.
        fields.tm_isdst = -1
        fields.tm_mday += Int32(days)
        return UnixTime(clamping: mktime(&fields))
    }

    /// `45 s`, `2 min`, `1 h 30 min`, `3 days`: the two largest units, or one from days up.
    package static func duration(_ seconds: UInt64) -> String {
        let minute: UInt64 = 60
        let hour = 60 * minute
        let day = 24 * hour
        let year = 365 * day + day / 4
        func rounded(to unit: UInt64) -> UInt64 { (seconds / (unit / 2) + 1) / 2 }

        if seconds >= 2 * year { return "\(rounded(to: year)) years" }
        if seconds >= 2 * day { return "\(rounded(to: day)) days" }
        let minutes = seconds / minute % 60
        if seconds >= hour {
            return minutes == 0 ? "\(seconds / hour) h" : "\(seconds / hour) h \(minutes) min"
        }
        if seconds < minute { return "\(seconds) s" }
        return seconds % minute == 0 ? "\(minutes) min" : "\(minutes) min \(seconds % minute) s"
    }

    /// Reads `90`, `90s`, `15m`, `2h` or `1d` as seconds.
    package static func parseDuration(_ text: String) -> UInt64? {
        let digits = text.trimmed.prefix { $0.isASCII && $0.isNumber }
        let units: [String: UInt64] = ["": 1, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86_400]
        guard let count = UInt32(digits),
            let unit = units[text.trimmed.dropFirst(digits.count).trimmed.lowercased()]
        else { return nil }
        return UInt64(count) * unit
    }

    static func format(
        _ time: UnixTime, _ pattern: String,
        _ breakDown: (UnsafePointer<time_t>?, UnsafeMutablePointer<tm>?) -> UnsafeMutablePointer<tm>?
    ) -> String {
        var seconds = time_t(min(time, latestTime))
        var fields = tm()
        _ = breakDown(&seconds, &fields)
        var buffer = [CChar](repeating: 0, count: 64)
        _ = strftime(&buffer, buffer.count, pattern, &fields)
        return String(nullTerminated: buffer)
    }
}
