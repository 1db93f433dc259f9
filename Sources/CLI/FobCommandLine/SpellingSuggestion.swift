/// Suggestions for mistyped words.
package enum SpellingSuggestion {
    /// The candidate that `word` is a slip or an abbreviation of, if any.
    package static func nearest(to word: String, among candidates: [String]) -> String? {
        guard word.utf8.count <= 40 else { return nil }
        let word = word.lowercased()
        let scored = candidates.map { (candidate: $0, distance: distance(Array(word), Array($0))) }
        if let best = scored.min(by: { $0.distance < $1.distance }), best.distance <= (word.count > 4 ? 2 : 1)
        {
            return best.candidate
        }
        return word.count >= 3 ? candidates.first { $0.hasPrefix(word) } : nil
    }

    /// Insertions, deletions, replacements and swaps of neighbors (optimal string alignment).
    private static func distance(_ left: [Character], _ right: [Character]) -> Int {
        var table = (0...left.count).map { row in (0...right.count).map { row + $0 } }
        for (row, a) in left.enumerated() {
            for (column, b) in right.enumerated() {
                var cost = min(
                    table[row][column] + (a == b ? 0 : 1), table[row][column + 1] + 1,
                    table[row + 1][column] + 1)
                if row > 0, column > 0, a == right[column - 1], left[row - 1] == b {
                    cost = min(cost, table[row - 1][column - 1] + 1)
                }
                table[row + 1][column + 1] = cost
            }
        }
        return table[left.count][right.count]
    }
}
