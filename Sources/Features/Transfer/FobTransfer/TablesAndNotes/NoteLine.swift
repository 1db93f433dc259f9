import FobOTP
import FobText

/// One line of someone's notes, such as `- Mail: abcd efgh ijkl mnop`.
struct NoteLine {
    /// What stands before the secret, or the whole line if it has none.
    let label: String
    /// It may have a slip in it: see ``SecretHeuristics/resemblesSecret(_:)``.
    let secret: String?
    let rest: String
    /// Whether its first groups could as well be words of its label.
    private(set) var isAmbiguous = false

    private static let lengthLimit = 65_536
    private static let separators = ":=,;|\t"
    private static let decoration = " \t-–—*•#>`\"'_[]"

    init(_ line: String) {
        guard line.utf8.count <= Self.lengthLimit, let range = Self.secretRange(in: line) else {
            label = Self.bare(line.prefix(Self.lengthLimit))
            secret = nil
            rest = ""
            return
        }
        label = Self.bare(line[..<range.lowerBound])
        secret = String(line[range])
        // A comment is only a remark.
        rest =
            line[range.upperBound...].hasPrefix(" ") && line[range.upperBound...].trimmed.hasPrefix("#")
            ? "" : Self.bare(line[range.upperBound...])
        let isAfterSeparator =
            line[..<range.lowerBound].last { $0 != " " }.map(Self.separators.contains) == true
        if line[range].contains(" "), !isAfterSeparator {
            let lastWord = label.split(separator: " ").last ?? ""
            let couldBeGroup =
                lastWord.count == line[range].prefix { $0 != " " }.count
                && SecretHeuristics.looksLikeSecret(lastWord + " " + line[range])
            isAmbiguous = couldBeGroup || !SecretHeuristics.hasUsualLength(String(line[range]))
        }
    }

    /// The label's parts, as in `Mail, me@example.org`.
    var parts: [String] {
        label.split { ",;|\t".contains($0) }.map { Self.bare($0) }.filter { !$0.isEmpty }
    }

    /// The line as `name: value`.
    var field: NamedValue? {
        if let secret { return NamedValue(label, secret) }
        guard let colon = label.firstIndex(where: { $0 == ":" || $0 == "=" }) else { return nil }
        return NamedValue(Self.bare(label[..<colon]), Self.bare(label[colon...]))
    }

    private static func bare(_ text: Substring) -> String {
        func isEdge(_ character: Character) -> Bool {
            separators.contains(character) || decoration.contains(character)
        }
        return String(text.drop(while: isEdge).reversed().drop(while: isEdge).reversed()).trimmed
    }

    /// The last word that is long enough, or else even groups that run from a separator to the end of their field.
    private static func secretRange(in line: String) -> Range<String.Index>? {
        let words = line.split { !($0.isASCII && ($0.isLetter || $0.isNumber)) }
        func range(_ words: ArraySlice<Substring>) -> Range<String.Index>? {
            guard let start = words.first?.startIndex, let end = words.last?.endIndex else { return nil }
            let text = String(line[start..<end])
            // Part of a web address, a path or a longer token is no secret.
            let isJoined = [line[..<start].last, line[end...].first].contains {
                $0.map("/+@%".contains) == true
            }
            let isWholeField =
                line[..<start].last { $0 != " " }.map(separators.contains) != false
                && line[end...].trimmed.isEmpty
            let isSecret =
                SecretHeuristics.looksLikeSecret(text) || SecretHeuristics.resemblesSecret(text)
                || isWholeField && SecretHeuristics.hasUsualLength(text)
            return !isJoined && isSecret ? start..<end : nil
        }
        let whole = words.indices.reversed().filter { words[$0].utf8.count >= 16 }.compactMap {
            range(words[$0...$0])
        }
        if let best = whole.first(where: { SecretHeuristics.looksLikeSecret(String(line[$0])) })
            ?? whole.first
        {
            return best
        }

        func isGroupGap(after index: Int) -> Bool {
            let gap = line[words[index].endIndex..<words[index + 1].startIndex]
            return gap.count == 1 && gap.unicodeScalars.allSatisfy(RadixCodec.isFiller) && gap != "\t"
                && gap != "="
        }
        var start = 0
        for end in words.indices where end == words.count - 1 || !isGroupGap(after: end) {
            // The run may start with words of the label.
            let runs = (start..<end).suffix(32).compactMap { range(words[$0...end]) }
            let whole = runs.first.flatMap { SecretHeuristics.looksLikeSecret(String(line[$0])) ? $0 : nil }
            if let found = whole ?? runs.first(where: { SecretHeuristics.hasUsualLength(String(line[$0])) })
                ?? runs.first
            {
                return found
            }
            start = end + 1
        }
        return nil
    }
}
