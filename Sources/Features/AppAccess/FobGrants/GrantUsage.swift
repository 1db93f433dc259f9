import FobLinux
import FobText
import FobVault

extension RecordKind {
    /// Under its grant's id. It is kept in the ledger, or every code would make a backup and a sync.
    static let grantUse = RecordKind("grant use", flags: .local)
}

/// How much a grant has been used on this computer.
package struct GrantUsage: Equatable, Sendable {
    private(set) var record: Record

    init(_ record: Record) { self.record = record }

    package var lastUsedAt: UnixTime? { record[number: "last"] }
    package var total: UInt64 { record[number: "total"] ?? 0 }

    package var summary: String {
        lastUsedAt.map { "\(total.counted("code")), the last at \(TimeFormat.localToTheMinute($0))" }
            ?? "not used on this computer"
    }

    /// Counts one more use, or returns false if that would be too many.
    ///
    /// - Parameter spendsCounter: Such codes are scarcer, since a server looks only a little way ahead.
    mutating func count(at time: UnixTime, spendsCounter: Bool) -> Bool {
        let limits: [(name: String, seconds: UInt64, uses: UInt64)] = [
            ("minute", 60, spendsCounter ? 10 : 30), ("hour", 3600, spendsCounter ? 20 : 300),
        ]
        var counted = record
        for (name, seconds, limit) in limits {
            let start = record[number: "\(name) start"].flatMap {
                $0 <= time && time - $0 < seconds ? $0 : nil
            }
            let uses = start == nil ? 0 : record[number: "\(name) uses"] ?? 0
            guard uses < limit else { return false }
            (counted[number: "\(name) start"], counted[number: "\(name) uses"]) = (start ?? time, uses + 1)
        }
        (counted[number: "last"], counted[number: "total"]) = (time, total.addingSaturating(1))
        record = counted
        return true
    }
}
