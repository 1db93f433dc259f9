/// What a user has typed into a list or a picker, and the rule for how well it matches.
///
/// The rule guesses, so a person must see the result before it is used. It is in this module because dialogs need it.
package struct SearchPattern: Sendable {
    private let words: [SearchWord]
    /// The words run together, if there are several, so that `epic games` is the whole title Epic Games.
    private let phrase: SearchWord?

    package init(_ text: String) {
        let folded = text.searchFolded.searchWords
        // Repeating a word changes nothing, and would only make a pasted text slow.
        var seen: Set<String> = []
        // The longest word goes first, because it rules out the most texts.
        words = folded.filter { seen.insert($0).inserted }.sorted { $0.count > $1.count }.map(SearchWord.init)
        phrase = folded.count > 1 ? SearchWord(folded.joined()) : nil
    }

    /// The indexes of the `texts` that match, with the best first. Equally good ones keep their order.
    ///
    /// Misspellings count only if nothing matches as it was typed, so that they never clutter a list.
    package func matches(in texts: [SearchableText]) -> [(index: Int, quality: MatchQuality)] {
        func matches(allowingMisspellings: Bool) -> [(index: Int, quality: MatchQuality)] {
            texts.indices.compactMap { index in
                quality(of: texts[index], allowingMisspellings: allowingMisspellings).map { (index, $0) }
            }
        }
        let asTyped = matches(allowingMisspellings: false)
        return (asTyped.isEmpty ? matches(allowingMisspellings: true) : asTyped).sorted {
            $0.quality < $1.quality
        }
    }

    /// Every word must match.
    private func quality(of text: SearchableText, allowingMisspellings: Bool) -> MatchQuality? {
        var quality = MatchQuality.exact
        if let match = phrase?.matchWithTitle(of: text) { return quality.adding(match) }
        for word in words {
            guard
                let match = word.match(with: text)
                    ?? (allowingMisspellings ? word.misspelledMatch(with: text) : nil)
            else { return nil }
            quality = quality.adding(match)
        }
        return quality
    }
}
