import FobLinux

/// Decides which backups to delete.
///
/// The ten newest backups stay. Each rule also retains the last backup of each of its most recent periods
/// that have one. A burst of changes therefore displaces only its own backups, and no backup expires while
/// Fob is not used.
enum BackupRetention {
    private static let newestCount = 10
    private static let rules: [(seconds: UInt64, count: Int)] = [
        (3600, 6), (86_400, 8), (7 * 86_400, 5), (30 * 86_400, 6),
    ]
    private static let maximumCount = rules.map(\.count).reduce(newestCount, +)

    /// The backups to delete now that one has been added. `backups` must be newest first.
    ///
    /// A wrong clock can make good backups look surplus. A new backup therefore displaces only one other, and
    /// the most recent candidate goes first.
    static func surplus(among backups: [Backup], at now: UnixTime) -> [Backup] {
        let kept = Set(backups.prefix(newestCount))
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
