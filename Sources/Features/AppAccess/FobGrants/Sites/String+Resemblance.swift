import FobUnicode

extension String {
    /// For each Latin letter, the digits and the Cyrillic, Greek and other letters that pass for it.
    private static let lookAlikes: [Character: String] = [
        "a": "4аαɑ", "b": "ьβ", "c": "сϲ", "d": "ԁ", "e": "3еεҽ", "g": "9qԛɡց", "h": "һհ", "j": "ј",
        "k": "кκ",
        "l": "1iіӏιıɩ", "m": "м", "n": "пηո", "o": "0оοσօ", "p": "рρ", "r": "г", "s": "5ѕ", "t": "тτ",
        "u": "υս",
        "v": "νѵ", "w": "ԝωш", "x": "хχ", "y": "уγү",
    ]

    /// The text with one form for all that looks alike, so that `paypa1`, `pаypal` and `paypal` agree.
    var skeleton: String {
        let letters = searchFolded.map { letter in
            Self.lookAlikes.first { $0.value.contains(letter) }?.key ?? letter
        }
        return String(letters).replacing("rn", with: "m").replacing("vv", with: "w")
    }

    /// Whether one wrong, extra or missing letter, or one swap of two, turns this text into the other.
    func isOneSlip(from other: String) -> Bool {
        let commonCount = zip(self, other).prefix { $0 == $1 }.count
        let mine = dropFirst(commonCount)
        let theirs = other.dropFirst(commonCount)
        guard mine != theirs else { return false }
        let isSwap =
            mine.prefix(2).elementsEqual(theirs.prefix(2).reversed())
            && mine.dropFirst(2) == theirs.dropFirst(2)
        return isSwap || mine.dropFirst() == theirs.dropFirst() || mine.dropFirst() == theirs
            || mine == theirs.dropFirst()
    }
}
