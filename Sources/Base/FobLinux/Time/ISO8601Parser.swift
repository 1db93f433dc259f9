import Glibc

/// Reads the many spellings of ISO 8601 that people type. No single format style of Foundation's accepts them all.
struct ISO8601Parser {
    private var rest: Substring
    private var fields = tm()

    /// Reads a date, an optional time and an optional zone, in uppercase. Separators are optional.
    static func parse(_ text: String) -> UnixTime? {
        var parser = ISO8601Parser(rest: text[...])
        guard parser.parseDate() else { return nil }
        if parser.consume(anyOf: "T ") != nil {
            guard parser.parseTimeOfDay() else { return nil }
        }
        guard let seconds = parser.parseZoneAndConvert(), parser.rest.isEmpty else { return nil }
        return UnixTime(exactly: seconds)
    }

    private mutating func parseDate() -> Bool {
        guard let year = number(width: 4, max: 9999), let month = number(width: 2, after: "-", max: 12),
            let day = number(width: 2, after: "-", max: 31)
        else { return false }
        fields.tm_year = year - 1900
        fields.tm_mon = month - 1
        fields.tm_mday = day
        fields.tm_isdst = -1
        // `timegm` moves a day that does not exist, such as February 30, into another month.
        var normalized = fields
        _ = timegm(&normalized)
        return normalized.tm_mon == fields.tm_mon && normalized.tm_mday == day
    }

    /// A fraction of a second is ignored.
    private mutating func parseTimeOfDay() -> Bool {
        guard let hour = number(width: 2, max: 23) else { return false }
        fields.tm_hour = hour
        fields.tm_min = number(width: 2, after: ":", max: 59) ?? 0
        fields.tm_sec = number(width: 2, after: ":", max: 60) ?? 0
        if consume(anyOf: ".,") != nil { rest = rest.drop(while: \.isNumber) }
        return true
    }

    /// The seconds since 1970, in the zone that follows or else the local one.
    private mutating func parseZoneAndConvert() -> Int? {
        if consume(anyOf: "Z") != nil { return timegm(&fields) }
        guard let sign = consume(anyOf: "+-") else { return mktime(&fields) }
        guard let hours = number(width: 2, max: 23) else { return nil }
        let minutes = number(width: 2, after: ":", max: 59) ?? 0
        let offset = Int(hours * 3600 + minutes * 60)
        return timegm(&fields) - (sign == "-" ? -offset : offset)
    }

    private mutating func consume(anyOf characters: String) -> Character? {
        guard let first = rest.first, characters.contains(first) else { return nil }
        return rest.popFirst()
    }

    /// Consumes an optional separator and `width` digits. If they are not there, it consumes nothing.
    private mutating func number(width: Int, after separator: String = "", max limit: Int32) -> Int32? {
        let start = rest
        _ = consume(anyOf: separator)
        let digits = rest.prefix(width)
        guard digits.count == width, digits.allSatisfy(\.isNumber), let value = Int32(digits), value <= limit
        else {
            rest = start
            return nil
        }
        rest = rest.dropFirst(width)
        return value
    }
}
