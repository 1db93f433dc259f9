import FobOTP

/// One line of a site's list, divided into what could be codes.
struct BackupCodeLine {
    /// Something that has the form of a code. ``BackupCodeList`` decides whether it is one.
    struct Candidate {
        var code: BackupCode
        let line: Int
        /// The number that the list gives it.
        let position: Int?

        var length: Int { code.identity.length }
        var hasDigit: Bool { code.text.slice.contains(where: \.isDigit) }
        var hasMixedCase: Bool {
            code.text.slice.contains(where: \.isUppercase) && code.text.slice.contains(where: \.isLowercase)
        }
    }

    /// The words between two numbers, bullets or column gaps.
    private struct Cell {
        var words: [SecretSlice] = []
        var position: Int?
        var isUsed = false
    }

    let number: Int
    /// This is empty if anything else is on the line, apart from numbers, bullets and a label such as `Code:`.
    private(set) var candidates: [Candidate] = []
    /// Whether the line has so many groups of digits that they could make one code or several.
    private(set) var hasUnclearGroups = false
    private let cells: [Cell]

    private static let punctuation = ",;|\"`[]\t"
    /// A longer word is a whole code, and not a group within one.
    private static let groupLimit = 5
    private static let shortestCode = 4

    init(number: Int, text: SecretSlice) {
        self.number = number
        cells = Self.cells(in: Self.withoutLabel(text))
        let found = cells.map(candidates(in:))
        guard !found.contains(where: \.isEmpty) else { return }
        candidates = found.flatMap(\.self)
        hasUnclearGroups = cells.contains { cell in
            cell.position == nil && cell.words.count >= 4
                && cell.words.allSatisfy { $0.count <= Self.groupLimit && $0.allSatisfy(\.isDigit) }
        }
    }

    /// The length that each part of the line would have as a code. Words of unequal length are a phrase, and have none.
    var cellLengths: [Int] {
        cells.filter { Set($0.words.map(\.count)).count == 1 }.map { cell in
            cell.words.reduce(0) { $0 + BackupCode.Identity($1.secret).length }
        }
    }

    /// What looks like a code in a line that also has other words.
    var codesAmongWords: [Candidate] {
        cells.flatMap { cell in
            let runs = cell.words.split { !$0.isCodeWord || !$0.contains(where: \.isDigit) }
            return runs.flatMap { candidates(in: Cell(words: Array($0))) }
        }
    }

    private func candidates(in cell: Cell) -> [Candidate] {
        let words = cell.words
        guard let first = words.first, let last = words.last, words.allSatisfy(\.isCodeWord) else {
            return []
        }
        let haveOneLength = words.allSatisfy { $0.count == first.count }
        let allHaveDigits = words.allSatisfy { $0.contains(where: \.isDigit) }
        guard haveOneLength || allHaveDigits else { return [] }

        let texts: [SecretSlice]
        if words.allSatisfy({ $0.count <= Self.groupLimit }) {
            texts = [first.base[first.startIndex..<last.endIndex]]
        } else {
            texts = words.allSatisfy { $0.count > Self.groupLimit } ? words : []
        }
        return texts.compactMap { BackupCode($0.secret, isUsed: cell.isUsed) }
            .map { Candidate(code: $0, line: number, position: cell.position) }
            .filter { $0.length >= Self.shortestCode }
    }

    /// Drops a start such as `Your recovery code:` or `Code 3:`.
    private static func withoutLabel(_ text: SecretSlice) -> SecretSlice {
        guard let colon = text.firstIndex(of: UInt8(ascii: ":")) else { return text }
        let lastWord = text[..<colon].split(atAnyOf: " \t#").last { !$0.allSatisfy(\.isDigit) }
        let namesCodes = lastWord.map { $0.isWord("code") || $0.isWord("codes") } ?? false
        return namesCodes ? text[colon...].dropFirst() : text
    }

    private static func cells(in text: SecretSlice) -> [Cell] {
        var cells: [Cell] = []
        var position: Int?
        var previousEnd: Int?
        for word in text.split(atAnyOf: " " + punctuation) {
            if word.isWord("(used)"), !cells.isEmpty {
                cells[cells.count - 1].isUsed = true
                continue
            }
            let (number, rest) = word.splittingOffNumber
            // A short number after a code's first group is another group, unless it has a mark of its own.
            let continuesCell = previousEnd.map { word.startIndex == $0 + 1 && text[$0] == 0x20 } ?? false
            let isGroup = continuesCell && word.allSatisfy(\.isDigit)
            if let number, !isGroup {
                position = number
                previousEnd = nil
            }
            let content = isGroup ? word : rest.withoutFinalPeriod
            guard !content.isBullet else {
                previousEnd = nil
                continue
            }
            if continuesCell, previousEnd != nil {
                cells[cells.count - 1].words.append(content)
            } else {
                cells.append(Cell(words: [content], position: position))
                position = nil
            }
            previousEnd = word.endIndex
        }
        // Google's list has these words in the place of a used code.
        return cells.filter {
            !($0.words.count == 2 && $0.words[0].isWord("already") && $0.words[1].isWord("used"))
        }
    }
}

extension SecretSlice {
    private static let headingWords = ["backup", "recovery", "code", "codes", "used", "unused"]

    /// Whether this can be a code, or a group within one.
    fileprivate var isCodeWord: Bool {
        guard allSatisfy({ $0.isAlphanumeric || $0.isOne(of: "-_+/=") }) else { return false }
        let isCapitalized =
            (first?.isUppercase ?? false) && count > 1 && dropFirst().allSatisfy(\.isLowercase)
        return !isCapitalized && !isDate && !Self.headingWords.contains(where: isWord)
    }

    private var isDate: Bool {
        let parts = split(atAnyOf: "-/")
        guard parts.count == 3, parts.allSatisfy({ $0.allSatisfy(\.isDigit) }) else { return false }
        return parts.count { $0.count <= 2 } >= 2 && parts.allSatisfy { $0.count <= 4 }
    }

    /// Whether this is only marks, such as a bullet, a check box or a rule. Letters of other scripts take
    /// more bytes than one mark does.
    fileprivate var isBullet: Bool {
        !contains(where: \.isAlphanumeric) && count { $0 >= 0x80 } <= 4
    }

    fileprivate var withoutFinalPeriod: SecretSlice { last == UInt8(ascii: ".") ? dropLast() : self }

    /// The number at the start of `3.`, `3)`, `#3`, `(3)`, `3` or `3.abcd`, and what follows it.
    fileprivate var splittingOffNumber: (number: Int?, rest: SecretSlice) {
        let digits = drop { $0.isOne(of: "#(") }.prefix(while: \.isDigit)
        let after = self[digits.endIndex...]
        guard (1...2).contains(digits.count), after.first?.isOne(of: ".):") ?? true else {
            return (nil, self)
        }
        return (digits.reduce(0) { 10 * $0 + Int($1 - 0x30) }, after.dropFirst())
    }
}
