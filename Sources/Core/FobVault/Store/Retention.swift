/// Which backups to keep.
///
/// Each rule keeps the last backup of its latest periods that have one. So a burst of changes only competes
/// with itself, and neither time away nor a wrong clock ages anything out.
enum Retention {
    private static let latest = 10
    private static let rules: [(seconds: UInt64, count: Int)] = [
        (3600, 6), (86_400, 8), (7 * 86_400, 5), (30 * 86_400, 6),
    ]

    /// `backups` are newest first.
    static func keepers(among backups: [Backup]) -> Set<Backup> {
        var kept = Set(backups.prefix(latest))
        for rule in rules {
            var periods: Set<UInt64> = []
            kept.formUnion(
                backups.filter { periods.insert($0.time / rule.seconds).inserted }.prefix(rule.count))
        }
        return kept
    }
}
