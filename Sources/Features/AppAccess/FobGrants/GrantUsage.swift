import FobLinux
import FobText
import FobVault

extension RecordKind {
    /// A grant's usage, under the grant's id. It is in the usage log, because in the vault itself every code would
    /// cause a backup and a sync.
    static let grantUse = RecordKind("grant use", flags: .local)
}

/// How much a grant has been used on this computer.
package struct GrantUsage: Equatable, Sendable {
    private struct RateLimit {
        /// The prefix of the record's fields for this limit.
        let name: String
        let seconds: UInt64
        let uses: UInt64
    }

    private static let timeBasedLimits = [
        RateLimit(name: "minute", seconds: 60, uses: 30), RateLimit(name: "hour", seconds: 3600, uses: 300),
    ]
    /// These are lower, because a server accepts only counters that are a little ahead of its own.
    private static let counterBasedLimits = [
        RateLimit(name: "minute", seconds: 60, uses: 10), RateLimit(name: "hour", seconds: 3600, uses: 20),
    ]

    private(set) var record: Record

    init(_ record: Record) { self.record = record }

    package var lastUsedAt: UnixTime? { record[number: "last"] }
    package var total: UInt64 { record[number: "total"] ?? 0 }

    package var summary: String {
        guard let lastUsedAt else { return "Not used on this computer" }
        let time = TimeFormat.dateAndTime(lastUsedAt)
        return plural(
            total, one: "1 code, on \(time)",
            other: "\(total.withThousandsSeparators) codes, the last on \(time)")
    }

    /// Records one more use. If that would exceed a limit, it records nothing and returns false.
    mutating func recordUse(at time: UnixTime, advancesCounter: Bool) -> Bool {
        var updated = record
        for limit in advancesCounter ? Self.counterBasedLimits : Self.timeBasedLimits {
            let window = currentWindow(of: limit, at: time)
            guard window.uses < limit.uses else { return false }
            updated[number: "\(limit.name) start"] = window.start
            updated[number: "\(limit.name) uses"] = window.uses + 1
        }
        updated[number: "last"] = time
        updated[number: "total"] = total.addingSaturating(1)
        record = updated
        return true
    }

    /// The stored window if it contains `time`, and otherwise a new one.
    private func currentWindow(of limit: RateLimit, at time: UnixTime) -> (start: UnixTime, uses: UInt64) {
        guard let start = record[number: "\(limit.name) start"] else { return (time, 0) }
        let isInWindow = start <= time && time - start < limit.seconds
        return isInWindow ? (start, record[number: "\(limit.name) uses"] ?? 0) : (time, 0)
    }
}
