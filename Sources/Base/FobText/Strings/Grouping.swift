extension String {
    /// The text in groups of four characters, as in `JBSW Y3DP EHPK`, which is easier to copy by hand.
    package func groupedInFours(separator: String = " ") -> String {
        var text = ""
        for (index, character) in enumerated() {
            if index > 0, index.isMultiple(of: 4) { text += separator }
            text.append(character)
        }
        return text
    }
}
