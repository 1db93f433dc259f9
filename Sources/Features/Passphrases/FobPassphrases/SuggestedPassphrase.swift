/// Six words that the system's secure generator chose from 7,776, which makes 77 bits.
package struct SuggestedPassphrase: Equatable, Sendable {
    package let text: String

    package init() {
        text = (1...6).compactMap { _ in WordList.words.randomElement() }.joined(separator: " ")
    }
}
