/// One word of a search.
struct SearchWord: Sendable {
    private let letters: Letters
    private var letterSet = LetterSet()
    private let allowedMistakes: Int

    private static let lengthForOneMistake = 4
    private static let lengthForTwoMistakes = 8

    /// - Parameter text: Folded text, which must not be empty.
    init(_ text: String) {
        letters = text.unicodeScalars.map(\.value)
        // A number that is nearly right belongs to another account.
        let length = text.contains(where: \.isNumber) ? 0 : letters.count
        allowedMistakes = length >= Self.lengthForTwoMistakes ? 2 : length >= Self.lengthForOneMistake ? 1 : 0
        for letter in letters { letterSet.insert(letter) }
    }

    /// The match if this word is the title, or its start.
    func matchWithTitle(of text: SearchableText) -> WordMatch? {
        let startsTitle = letters.count <= text.titleLength && occurs(in: text.letters, at: 0)
        if startsTitle, letters.count == text.titleLength { return .wholeTitle }
        guard startsTitle || occurs(in: text.compactTitle, at: 0) else { return nil }
        return letters == text.compactTitle ? .wholeTitle : .titleStart
    }

    /// The best match without a misspelling.
    func match(with text: SearchableText) -> WordMatch? {
        func occursInText(at start: Int) -> Bool { occurs(in: text.letters, at: start) }
        guard letterSet.count(notIn: text.letterSet) == 0 else { return nil }
        if let match = matchWithTitle(of: text) { return match }
        if occurs(in: text.initials, at: 0) || occurs(in: text.initialsWithCapitals, at: 0) {
            return .initials
        }
        if text.titleWordStarts.contains(where: occursInText) { return .titleWord }
        if text.fields.contains(where: { $0.count == letters.count && occursInText(at: $0.lowerBound) }) {
            return .wholeField
        }
        if text.otherWordStarts.contains(where: occursInText) { return .otherWord }
        return occurs(anywhereIn: text.letters) ? .insideWord : nil
    }

    /// The best match if this word is a misspelling of the start of a word.
    func misspelledMatch(with text: SearchableText) -> WordMatch? {
        func resemblesWord(startingAt starts: [Int], mistakes: Int) -> Bool {
            starts.contains { resembles(text.letters, at: $0, mistakes: mistakes) }
        }
        func resemblesTitle(mistakes: Int) -> Bool {
            resembles(text.compactTitle, at: 0, mistakes: mistakes)
                || resemblesWord(startingAt: text.titleWordStarts, mistakes: mistakes)
        }
        guard allowedMistakes >= max(1, letterSet.count(notIn: text.letterSet)) else { return nil }
        if resemblesTitle(mistakes: 1) {
            return text.compactTitle.count <= letters.count + 1 ? .misspelledWholeTitle : .misspelledTitle
        }
        if resemblesWord(startingAt: text.otherWordStarts, mistakes: 1) { return .misspelledOtherWord }
        return allowedMistakes >= 2 && resemblesTitle(mistakes: 2) ? .twiceMisspelledTitle : nil
    }

    private func occurs(anywhereIn text: Letters) -> Bool {
        guard let first = letters.first else { return true }
        for start in text.indices where text[start] == first && occurs(in: text, at: start) { return true }
        return false
    }

    private func occurs(in text: Letters, at start: Int) -> Bool { resembles(text, at: start, mistakes: 0) }

    /// Whether this word, without its first `skipped` letters, occurs at `start` with at most so many mistakes.
    ///
    /// A mistake is a wrong, extra or missing letter, or two letters that are swapped. With so few mistakes, trying
    /// each kind is much quicker than computing an edit distance.
    private func resembles(_ text: Letters, at start: Int, skipping skipped: Int = 0, mistakes: Int) -> Bool {
        var typed = skipped
        var place = start
        while typed < letters.count, place < text.count, letters[typed] == text[place] {
            typed += 1
            place += 1
        }
        if typed == letters.count { return true }
        guard mistakes > 0 else { return false }

        func restResembles(afterTyped typedCount: Int, insteadOf textCount: Int) -> Bool {
            resembles(text, at: place + textCount, skipping: typed + typedCount, mistakes: mistakes - 1)
        }
        let isSwap =
            typed + 1 < letters.count && place + 1 < text.count && letters[typed] == text[place + 1]
            && letters[typed + 1] == text[place]
        return restResembles(afterTyped: 1, insteadOf: 1) || restResembles(afterTyped: 1, insteadOf: 0)
            || restResembles(afterTyped: 0, insteadOf: 1)
            || (isSwap && restResembles(afterTyped: 2, insteadOf: 2))
    }
}
