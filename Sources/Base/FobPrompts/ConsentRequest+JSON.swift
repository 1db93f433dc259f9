import FobText

/// The form in which a question goes to `fob-app`.
extension ConsentRequest: JSONRepresentable {
    package var json: JSON {
        [
            "title": title, "text": text, "facts": facts.map { [$0.label, $0.value] }, "verb": confirmLabel,
            "options": options, "alternatives": alternatives, "style": style.rawValue, "seconds": timeout,
            "cancel": cancelLabel, "heading": suggestedHeading, "verification": verification,
            "isPlaceholder": isPlaceholder,
        ]
    }

    init(json: JSON) {
        self.init(
            json["title"].string, json["text"].string,
            facts: json["facts"].items.map {
                Fact($0.items.first?.string ?? "", $0.items.last?.string ?? "")
            },
            confirmLabel: json["verb"].string, options: json["options"].items.map(Option.init(json:)),
            alternatives: json["alternatives"].items.map(\.string),
            style: Style(rawValue: json["style"].string) ?? .cautious, timeout: json["seconds"].integer ?? 0)
        cancelLabel = json["cancel"].string.nonBlank ?? cancelLabel
        suggestedHeading = json["heading"].string.nonBlank ?? suggestedHeading
        verification = Verification(json: json["verification"])
        isPlaceholder = json["isPlaceholder"].isTrue
    }
}

extension ConsentRequest.Option: JSONRepresentable {
    package var json: JSON {
        ["title": title, "subtitle": subtitle, "keywords": keywords, "isSuggested": isSuggested]
    }

    /// A program that was started before an upgrade sends only a string.
    fileprivate init(json: JSON) {
        self.init(
            json["title"] == .null ? json.string : json["title"].string, subtitle: json["subtitle"].string,
            keywords: json["keywords"].items.map(\.string), isSuggested: json["isSuggested"].isTrue)
    }
}

extension ConsentRequest.Verification: JSONRepresentable {
    package var json: JSON { ["field": fieldLabel, "error": error, "fingerprint": fingerprintStatus] }

    fileprivate init?(json: JSON) {
        guard let fieldLabel = json["field"].string.nonBlank else { return nil }
        self.init(fieldLabel: fieldLabel)
        error = json["error"].string
        fingerprintStatus = json["fingerprint"].string
    }
}
