import FobOTP
import FobText

/// One line of someone's notes, such as `- Mail: abcd efgh ijkl mnop`, split around its secret.
struct NoteLine {
    /// The text before the secret, or the whole line if it has no secret.
    let label: String
    /// The secret, which may have a typo. See ``SecretHeuristics/resemblesSecret(_:)``.
    let secret: String?
    /// The text after the secret, unless that is a comment.
    let rest: String
    /// Whether the secret's first groups could also be the last words of the label.
    let isAmbiguous: Bool

    private static let lengthLimit = 65_536
    private static let separators = ":=,;|\t"
    private static let decoration = " \t-–—*•#>`\"'_[]"

    init(_ line: String) {
        guard line.utf8.count <= Self.lengthLimit, let range = Self.secretRange(in: line) else {
            label = Self.trimmingPunctuation(line.prefix(Self.lengthLimit))
            secret = nil
            rest = ""
            isAmbiguous = false
            return
        }
        let before = line[..<range.lowerBound]
        let after = line[range.upperBound...]
        let secret = String(line[range])
        let isFollowedByComment = after.hasPrefix(" ") && after.trimmed.hasPrefix("#")
        let followsSeparator = before.last { $0 != " " }.map(Self.separators.contains) ?? false

        label = Self.trimmingPunctuation(before)
        self.secret = secret
        rest = isFollowedByComment ? "" : Self.trimmingPunctuation(after)
        if secret.contains(" "), !followsSeparator {
            let lastWord = label.split(separator: " ").last ?? ""
            let couldBeFirstGroup =
                lastWord.count == secret.prefix { $0 != " " }.count
                && SecretHeuristics.looksLikeSecret("\(lastWord) \(secret)")
            isAmbiguous = couldBeFirstGroup || !SecretHeuristics.hasUsualLength(secret)
        } else {
            isAmbiguous = false
        }
    }

    /// The parts of a label such as `Mail, me@example.org`.
    var labelParts: [String] {
        label.split { ",;|\t".contains($0) }.map(Self.trimmingPunctuation).filter { !$0.isEmpty }
    }

    /// The line as a field, if it has a secret or the form `name: value`.
    var field: NamedValue? {
        if let secret { return NamedValue(label, secret) }
        guard let colon = label.firstIndex(where: { $0 == ":" || $0 == "=" }) else { return nil }
        return NamedValue(
            Self.trimmingPunctuation(label[..<colon]), Self.trimmingPunctuation(label[colon...]))
    }

    private static func trimmingPunctuation(_ text: Substring) -> String {
        func isPunctuation(_ character: Character) -> Bool {
            separators.contains(character) || decoration.contains(character)
        }
        let rest = text.drop(while: isPunctuation)
        guard let last = rest.lastIndex(where: { !isPunctuation($0) }) else { return "" }
        return String(rest[...last]).trimmed
    }

    private static func secretRange(in line: String) -> Range<String.Index>? {
        let words = line.split { !($0.isASCII && ($0.isLetter || $0.isNumber)) }
        return unbrokenSecret(among: words, in: line) ?? groupedSecret(among: words, in: line)
    }

    /// Finds the last word that is a secret. A word without a typo is preferred.
    private static func unbrokenSecret(among words: [Substring], in line: String) -> Range<String.Index>? {
        let ranges = words.reversed().filter { $0.utf8.count >= SecretHeuristics.minimumLength }
            .map { $0.startIndex..<$0.endIndex }.filter { couldBeSecret($0, in: line) }
        return ranges.first { SecretHeuristics.looksLikeSecret(String(line[$0])) } ?? ranges.first
    }

    /// Finds a secret that is written in even groups, which run to the end of their field.
    private static func groupedSecret(among words: [Substring], in line: String) -> Range<String.Index>? {
        func isFollowedByGroup(_ index: Int) -> Bool {
            guard index + 1 < words.count else { return false }
            let gap = line[words[index].endIndex..<words[index + 1].startIndex]
            return gap.count == 1 && gap.unicodeScalars.allSatisfy(RadixCodec.isFiller) && gap != "\t"
                && gap != "="
        }
        var runStart = 0
        for runEnd in words.indices where !isFollowedByGroup(runEnd) {
            // A run may start with words of the label, so each of its suffixes is tried, longest first.
            let ranges = (runStart..<runEnd).suffix(32).map { words[$0].startIndex..<words[runEnd].endIndex }
                .filter { couldBeSecret($0, in: line) }
            if let longest = ranges.first {
                if SecretHeuristics.looksLikeSecret(String(line[longest])) { return longest }
                return ranges.first { SecretHeuristics.hasUsualLength(String(line[$0])) } ?? longest
            }
            runStart = runEnd + 1
        }
        return nil
    }

    private static func couldBeSecret(_ range: Range<String.Index>, in line: String) -> Bool {
        let before = line[..<range.lowerBound]
        let after = line[range.upperBound...]
        // Part of a URL, a path, an email address or a longer token is not a secret.
        let isPartOfLongerText = [before.last, after.first].contains { $0.map("/+@%".contains) ?? false }
        guard !isPartOfLongerText else { return false }

        let text = String(line[range])
        if SecretHeuristics.looksLikeSecret(text) || SecretHeuristics.resemblesSecret(text) { return true }
        let startsField = before.last { $0 != " " }.map(separators.contains) ?? true
        return startsField && after.trimmed.isEmpty && SecretHeuristics.hasUsualLength(text)
    }
}
