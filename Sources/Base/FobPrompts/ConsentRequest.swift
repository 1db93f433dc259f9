import FobText
import FobUnicode

/// A question that another program has caused, so the user may not expect it.
///
/// Nothing is chosen beforehand, refusing is the default, and input counts only after a moment.
package struct ConsentRequest: Equatable, Sendable {
    /// Shown apart from Fob's own words, since the value may be anybody's.
    package struct Fact: Equatable, Sendable {
        package let label: String
        package let value: String

        package init(_ label: String, _ value: String) { (self.label, self.value) = (label, value) }
    }

    package let title: String
    package let text: String
    package let facts: [Fact]
    /// The word that agrees.
    package let confirmLabel: String
    /// If there are any, agreeing takes choosing one.
    package let options: [String]
    /// Other ways on, which only a dialog offers. Their places follow the options'.
    package private(set) var alternatives: [String]
    /// After this long it is withdrawn.
    package let timeout: Int

    package static let inputDelay = 0.8

    package init(
        _ title: String, _ text: String, facts: [Fact], confirmLabel verb: String, options: [String] = [],
        alternatives: [String] = [],
        timeout seconds: Int = 60
    ) {
        (self.title, self.text, self.facts, self.confirmLabel) = (title, text, facts, verb)
        (self.options, self.alternatives, self.timeout) = (options, alternatives, seconds)
    }

    package var answerCount: Int { max(1, options.count) + alternatives.count }

    package func offering(_ alternative: String) -> ConsentRequest {
        var consent = self
        consent.alternatives.append(alternative)
        return consent
    }

    /// The places of the options that have all these words.
    package func indexes(matching text: String) -> [Int] {
        let words = text.searchFolded.searchWords
        return options.indices.filter { index in words.allSatisfy(options[index].searchFolded.contains) }
    }
}

extension ConsentRequest: JSONRepresentable {
    package var json: JSON {
        [
            "title": title, "text": text, "facts": facts.map { [$0.label, $0.value] }, "verb": confirmLabel,
            "options": options, "alternatives": alternatives, "seconds": timeout,
        ]
    }

    init(json: JSON) {
        self.init(
            json["title"].string, json["text"].string,
            facts: json["facts"].items.map {
                Fact($0.items.first?.string ?? "", $0.items.last?.string ?? "")
            },
            confirmLabel: json["verb"].string, options: json["options"].items.map(\.string),
            alternatives: json["alternatives"].items.map(\.string), timeout: json["seconds"].integer ?? 0)
    }
}
