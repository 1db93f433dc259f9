import FobLinux

/// Which backups to delete.
///
/// Each rule keeps the last backup of its latest periods that have one. So a burst of changes only competes
/// with itself, and time away ages nothing out.
enum BackupRetention {
    private static let latest = 10
    private static let rules: [(seconds: UInt64, count: Int)] = [
        (3600, 6), (86_400, 8), (7 * 86_400, 5), (30 * 86_400, 6),
    ]
    private static let maximumCount = rules.map(\.count).reduce(latest, +)

    /// What to delete now that one has been added. `backups` are newest first.
    ///
    /// A wrong clock makes good backups look surplus. So a new one displaces only one other, and a recent one first.
    static func surplus(among backups: [Backup], at now: UnixTime) -> [Backup] {
        let kept = Set(backups.prefix(latest))
            .union(lastOfEachPeriod(backups.filter { $0.time <= now }))
            .union(lastOfEachPeriod(backups.filter { $0.time > now }))
        return Array(backups.filter { !kept.contains($0) }.prefix(max(1, backups.count - maximumCount)))
    }

    private static func lastOfEachPeriod(_ backups: [Backup]) -> [Backup] {
        let latestFirst = backups.sorted { ($0.time, $0.number) > ($1.time, $1.number) }
        return rules.flatMap { rule in
            var periods: Set<UInt64> = []
            return latestFirst.filter { periods.insert($0.time / rule.seconds).inserted }.prefix(rule.count)
        }
    }
}
