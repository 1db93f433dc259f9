import FobText
import FobUnicode

/// A question that another program has caused, so the user may not expect it.
///
/// To prevent approval by accident, no option is preselected, canceling is the default, and early input is ignored.
package struct ConsentRequest: Equatable, Sendable {
    /// A labeled value. It is shown apart from Fob's own text, because the caller may have chosen it.
    package struct Fact: Equatable, Sendable {
        package let label: String
        package let value: String

        package init(_ label: String, _ value: String) {
            self.label = label
            self.value = value
        }
    }

    package let title: String
    package let text: String
    package let facts: [Fact]
    /// The label of the button that approves.
    package let confirmLabel: String
    /// If there are any options, the user must choose one to approve.
    package let options: [String]
    /// Extra buttons, which only a dialog has. Their indexes start after the last option.
    package private(set) var alternatives: [String]
    /// The seconds after which the question is dismissed.
    package let timeout: Int

    /// The seconds for which input is ignored, since the user may still be typing into another window.
    package static let inputDelay = 0.8

    package init(
        _ title: String, _ text: String, facts: [Fact], confirmLabel: String, options: [String] = [],
        alternatives: [String] = [],
        timeout: Int = 60
    ) {
        self.title = title
        self.text = text
        self.facts = facts
        self.confirmLabel = confirmLabel
        self.options = options
        self.alternatives = alternatives
        self.timeout = timeout
    }

    /// The number of valid indexes in an answer. Without options, index 0 approves.
    package var answerCount: Int { max(1, options.count) + alternatives.count }

    package func offering(_ alternative: String) -> ConsentRequest {
        var consent = self
        consent.alternatives.append(alternative)
        return consent
    }

    /// The indexes of the options that match `text`, with the best first.
    package func indexes(matching text: String) -> [Int] { SearchPattern(text).indexes(among: options) }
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
