import FobText

/// What there is to say of one file, besides its entries.
package struct ImportFileSummary: Sendable {
    /// Whether it is a copy that was made for moving, with its secrets in the clear.
    var isUnencryptedExport = false
    var hasPasswords = false
    private var counts: [(noun: String, count: Int)] = []

    /// Notes things that Fob has no place for.
    mutating func countNotImported(_ count: Int, _ noun: String) {
        guard count > 0 else { return }
        if let index = counts.firstIndex(where: { $0.noun == noun }) {
            counts[index].count += count
        } else {
            counts.append((noun, count))
        }
    }

    /// Such as `2 custom fields`.
    var leftBehind: [String] { counts.map { $0.count.counted($0.noun) } }
}
