/// Folded text, as the values of its Unicode scalars.
typealias Letters = [UInt32]

/// Which letters a text has. It rules out most texts at once. Letters outside ASCII share their bits, which is safe.
struct LetterSet: Sendable {
    private var bits: UInt128 = 0

    mutating func insert(_ letter: UInt32) { bits |= 1 &<< UInt128(letter) }

    func count(notIn other: LetterSet) -> Int { (bits & ~other.bits).nonzeroBitCount }
}

/// A title, a subtitle and tags, prepared once so that a search at each keystroke is quick.
package struct SearchableText: Sendable {
    /// The title and each field, with a number sign before a tag. A line break follows each of them.
    private(set) var letters: Letters = []
    private(set) var letterSet = LetterSet()
    private(set) var titleLength = 0
    /// The title without spaces and punctuation, so that `dockerhub` finds Docker Hub.
    private(set) var compactTitle: Letters = []
    /// The first letters of the title's words, such as `pn` for PlayStation Network.
    private(set) var initials: Letters = []
    /// The same with the capitals inside words, such as `psn`.
    private(set) var initialsWithCapitals: Letters = []
    /// The places in `letters` where a word of the title starts.
    private(set) var titleWordStarts: [Int] = []
    /// The places in `letters` where any other word starts.
    private(set) var otherWordStarts: [Int] = []
    /// The places in `letters` of the subtitle, each tag and each other field.
    private(set) var fields: [Range<Int>] = []

    private static let lineBreak: UInt32 = 0x0A

    /// If there is no title, the subtitle takes its place.
    package init(title: String, subtitle: String, tags: [String] = [], otherFields: [String] = []) {
        letters.reserveCapacity(2 * (title.utf8.count + subtitle.utf8.count))
        compactTitle.reserveCapacity(title.utf8.count)
        appendTitle(title.isEmpty ? subtitle : title)
        if !title.isEmpty { appendField(subtitle) }
        for tag in tags {
            appendField("#" + tag)
            // Users may leave the number sign out.
            if let field = fields.last { fields.append(field.dropFirst()) }
        }
        for field in otherFields { appendField(field) }
        for letter in letters { letterSet.insert(letter) }
    }

    /// Prepares a line of a picker, such as `GitHub (me) #work`. It may start with an ID and two spaces.
    package init(line: String) {
        let head = line.prefix { $0 != "(" }
        let title = head.split(separator: "  ").last ?? head
        self.init(title: title.split(separator: " ").joined(separator: " "), subtitle: line)
    }

    private mutating func appendTitle(_ title: String) {
        for part in Self.splitAtInnerCapitals(title) {
            let partStart = letters.count
            for scalar in part.searchFolded.unicodeScalars {
                if Self.isPartOfWord(scalar.value) {
                    if !endsInWord { initials.append(scalar.value) }
                    if !endsInWord || letters.count == partStart {
                        titleWordStarts.append(letters.count)
                        initialsWithCapitals.append(scalar.value)
                    }
                    compactTitle.append(scalar.value)
                }
                letters.append(scalar.value)
            }
        }
        titleLength = letters.count
        letters.append(Self.lineBreak)
    }

    private mutating func appendField(_ field: String) {
        let start = letters.count
        for scalar in field.searchFolded.unicodeScalars {
            let startsWord = letters.count == start || (Self.isPartOfWord(scalar.value) && !endsInWord)
            if startsWord { otherWordStarts.append(letters.count) }
            letters.append(scalar.value)
        }
        fields.append(start..<letters.count)
        letters.append(Self.lineBreak)
    }

    private var endsInWord: Bool { letters.last.map(Self.isPartOfWord) ?? false }

    private static func isPartOfWord(_ letter: UInt32) -> Bool {
        switch letter {
        case 0x30...0x39, 0x61...0x7A: true
        case ..<0x80: false
        default: Unicode.Scalar(letter)?.properties.isAlphabetic ?? false
        }
    }

    /// Splits `DigitalOcean` into `Digital` and `Ocean`, and leaves `IBM` whole.
    private static func splitAtInnerCapitals(_ text: String) -> [String] {
        var parts = [""]
        var followsCapital = true
        for scalar in text.unicodeScalars {
            let isCapital = scalar.properties.isUppercase
            if isCapital, !followsCapital { parts.append("") }
            parts[parts.count - 1].unicodeScalars.append(scalar)
            followsCapital = isCapital
        }
        return parts
    }
}
