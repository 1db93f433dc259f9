import FobAccounts
import FobText

/// The tags in a form: those that are chosen, and what is being typed.
package struct TagInput: Equatable, Sendable {
    package private(set) var chosen: [String]
    /// One tag, or several with commas between them.
    package var typed = ""

    private static let suggestionLimit = 6

    init(_ chosen: [String] = []) { self.chosen = chosen }

    /// The existing tags that fit the one that is being typed.
    package func suggestions(from existing: TagList) -> [String] {
        Array(existing.completions(for: parts.last ?? "", excluding: chosen).prefix(Self.suggestionLimit))
    }

    /// Chooses what has been typed. A tag that exists keeps its spelling.
    package mutating func chooseTyped(among existing: TagList) {
        for tag in parts.compactMap({ try? existing.spelling(of: $0) }) where !chosen.contains(tag) {
            chosen.append(tag)
        }
        typed = ""
    }

    /// Chooses a suggestion in place of the tag that is being typed.
    package mutating func choose(_ suggestion: String, among existing: TagList) {
        typed = parts.dropLast().joined(separator: ",")
        chooseTyped(among: existing)
        if !chosen.contains(suggestion) { chosen.append(suggestion) }
    }

    package mutating func remove(_ tag: String) { chosen.removeAll { $0 == tag } }

    private var parts: [String] {
        typed.split(separator: ",", omittingEmptySubsequences: false).map { String($0).trimmed }
    }
}
