/// Suggestions for mistyped words.
package enum SpellingSuggestion {
    /// The candidate that `word` is a misspelling or an abbreviation of, if any.
    package static func nearest(to word: String, among candidates: [String]) -> String? {
        guard word.utf8.count <= 40 else { return nil }
        let word = word.lowercased()
        let allowedDistance = word.count > 4 ? 2 : 1
        let scored = candidates.map { (candidate: $0, distance: editDistance(Array(word), Array($0))) }
        if let best = scored.min(by: { $0.distance < $1.distance }), best.distance <= allowedDistance {
            return best.candidate
        }
        return word.count >= 3 ? candidates.first { $0.hasPrefix(word) } : nil
    }

    /// Counts insertions, deletions, replacements and swaps of neighbors (optimal string alignment).
    private static func editDistance(_ left: [Character], _ right: [Character]) -> Int {
        var table = (0...left.count).map { row in (0...right.count).map { row + $0 } }
        for (row, a) in left.enumerated() {
            for (column, b) in right.enumerated() {
                let replacement = table[row][column] + (a == b ? 0 : 1)
                let deletion = table[row][column + 1] + 1
                let insertion = table[row + 1][column] + 1
                var cost = min(replacement, deletion, insertion)
                let isSwap = row > 0 && column > 0 && a == right[column - 1] && left[row - 1] == b
                if isSwap { cost = min(cost, table[row - 1][column - 1] + 1) }
                table[row + 1][column + 1] = cost
            }
        }
        return table[left.count][right.count]
    }
}
