import FobText
import Glibc

/// Times as people type and read them.
package enum TimeFormat {
    /// The last second of the year 9999. Anything later is most likely milliseconds.
    package static let latestTime: UnixTime = 253_402_300_799

    /// Reads Unix seconds or ISO 8601. As in that standard, a time without a zone is local.
    package static func parse(_ text: String) -> UnixTime? {
        let text = text.trimmed.uppercased()
        let time = UnixTime(text.hasPrefix("@") ? text.dropFirst() : text[...]) ?? parseISO(text)
        return time.flatMap { $0 <= latestTime ? $0 : nil }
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
        var (seconds, fields) = (time_t(min(time, latestTime)), tm())
        tzset()
        localtime_r(&seconds, &fields)
        (fields.tm_hour, fields.tm_min, fields.tm_sec, fields.tm_isdst) = (0, 0, 0, -1)
        fields.tm_mday += Int32(days)
        return UnixTime(clamping: mktime(&fields))
    }

    /// `45 s`, `2 min`, `1 h 30 min`, `3 days`: the two largest units, or one from days up.
    package static func duration(_ seconds: UInt64) -> String {
        if seconds >= 2 * 31_557_600 { return "\((seconds / 15_778_800 + 1) / 2) years" }
        if seconds >= 2 * 86_400 { return "\((seconds / 43_200 + 1) / 2) days" }
        let units =
            seconds >= 3600
            ? [(seconds / 3600, "h"), (seconds / 60 % 60, "min")]
            : [(seconds / 60, "min"), (seconds % 60, "s")]
        let parts = units.filter { $0.0 > 0 }.map { "\($0) \($1)" }
        return parts.isEmpty ? "0 s" : parts.joined(separator: " ")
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

    private static func format(
        _ time: UnixTime, _ pattern: String,
        _ split: (UnsafePointer<time_t>?, UnsafeMutablePointer<tm>?) -> UnsafeMutablePointer<tm>?
    ) -> String {
        var (seconds, fields) = (time_t(min(time, latestTime)), tm())
        _ = split(&seconds, &fields)
        var buffer = [CChar](repeating: 0, count: 64)
        _ = strftime(&buffer, buffer.count, pattern, &fields)
        return String(nullTerminated: buffer)
    }

    private static func parseISO(_ text: String) -> UnixTime? {
        var rest = text[...]
        func skip(_ characters: String) -> Character? {
            rest.first.map(characters.contains) == true ? rest.popFirst() : nil
        }
        func number(_ width: Int, after separator: String = "", max limit: Int32) -> Int32? {
            let before = rest
            _ = skip(separator)
            let digits = rest.prefix(width)
            guard digits.count == width, digits.allSatisfy(\.isNumber), let value = Int32(digits),
                value <= limit
            else {
                rest = before
                return nil
            }
            rest = rest.dropFirst(width)
            return value
        }

        guard let year = number(4, max: 9999), let month = number(2, after: "-", max: 12),
            let day = number(2, after: "-", max: 31)
        else { return nil }
        var fields = tm()
        (fields.tm_year, fields.tm_mon, fields.tm_mday, fields.tm_isdst) = (year - 1900, month - 1, day, -1)
        var normalized = fields
        _ = timegm(&normalized)
        guard normalized.tm_mon == fields.tm_mon, normalized.tm_mday == day else { return nil }

        if skip("T ") != nil {
            guard let hour = number(2, max: 23) else { return nil }
            fields.tm_hour = hour
            fields.tm_min = number(2, after: ":", max: 59) ?? 0
            fields.tm_sec = number(2, after: ":", max: 60) ?? 0
            if skip(".,") != nil { rest = rest.drop(while: \.isNumber) }
        }
        var offset: Int32? = skip("Z") == nil ? nil : 0
        if offset == nil, let sign = skip("+-") {
            guard let hours = number(2, max: 23) else { return nil }
            offset = (hours * 3600 + (number(2, after: ":", max: 59) ?? 0) * 60) * (sign == "-" ? -1 : 1)
        }
        guard rest.isEmpty else { return nil }
        return UnixTime(exactly: offset.map { timegm(&fields) - Int($0) } ?? mktime(&fields))
    }
}
