/// How one word of a search matches, from best to worst.
enum WordMatch: Int, Comparable {
    case wholeTitle
    case titleStart
    case initials
    /// The start of a later word of the title.
    case titleWord
    /// All of the subtitle, or a whole tag.
    case wholeField
    /// The start of a word of the subtitle, or of a tag.
    case otherWord
    case insideWord
    case misspelledWholeTitle
    case misspelledTitle
    case misspelledOtherWord
    case twiceMisspelledTitle

    static func < (left: WordMatch, right: WordMatch) -> Bool { left.rawValue < right.rawValue }
}

/// How well a search matches a text. A better match sorts first.
package struct MatchQuality: Comparable, Sendable {
    private var worstWord = WordMatch.wholeTitle
    /// This decides between matches whose worst words are equally good.
    private var sumOfWords = 0

    /// Nothing matches better than this.
    package static let exact = MatchQuality()

    func adding(_ word: WordMatch) -> MatchQuality {
        MatchQuality(worstWord: max(worstWord, word), sumOfWords: sumOfWords + word.rawValue)
    }

    package static func < (left: MatchQuality, right: MatchQuality) -> Bool {
        (left.worstWord.rawValue, left.sumOfWords) < (right.worstWord.rawValue, right.sumOfWords)
    }
}
