import FobUnicode

/// The state of the full-screen picker. Letters search its options, and digits choose one by its number.
struct Picker {
    enum Outcome: Equatable {
        case chosen(Int)
        case canceled
    }

    private let question: String
    private let options: [String]
    private let texts: [SearchableText]
    /// The indexes of the options that match the search, with the best first.
    private var matches: [Int]
    private var selectedRow = 0
    private var typedNumber = ""
    private var viewport = Viewport()
    private var search = "" {
        didSet {
            matches = SearchPattern(search).matches(in: texts).map(\.index)
            selectedRow = 0
        }
    }

    private static let searchLengthLimit = 200

    init(_ question: String, options: [String]) {
        self.question = question
        self.options = options
        texts = options.map(SearchableText.init(line:))
        matches = Array(options.indices)
    }

    static func listHeight(rows: Int) -> Int { rows - 4 }

    mutating func frame(rows: Int) -> [StyledLine] {
        let numberWidth = String(options.count).count
        let shown = viewport.rows(
            of: matches.count, height: Self.listHeight(rows: rows), showing: selectedRow)
        let list = shown.map { row in
            let number = String(matches[row] + 1)
            let text =
                String(repeating: " ", count: numberWidth - number.count)
                + "\(number). \(options[matches[row]])"
            return row == selectedRow ? StyledLine(" › \(text)", .selected) : StyledLine("   \(text)")
        }
        let field = search.isEmpty ? "" : StyledLine(" \(search)") + StyledLine("▏", .accent)
        let hints = StyledLine(
            " ↑↓, a number or a name  Enter choose  Esc \(search.isEmpty ? "cancel" : "clear")", .dim)
        return [StyledLine(" \(question)", .bold), field]
            + (list.isEmpty ? [StyledLine("   Nothing matches.", .dim)] : list) + ["", hints]
    }

    /// Returns `nil` while the user has not decided.
    mutating func handle(_ press: KeyPress, pageHeight: Int) -> Outcome? {
        let earlierDigits = typedNumber
        typedNumber = ""
        switch press {
        case .enter: return matches.isEmpty ? nil : .chosen(matches[selectedRow])
        case .control("d"): return .canceled
        case .escape where search.isEmpty, .text("q") where search.isEmpty: return .canceled
        case .escape, .control("u"): search = ""
        case .backspace: search = String(search.dropLast())
        case .text(let digits) where search.isEmpty && digits.allSatisfy(\.isNumber):
            let continuesNumber = options.index(ofNumber: earlierDigits + digits) != nil
            typedNumber = continuesNumber ? earlierDigits + digits : digits
            selectedRow = options.index(ofNumber: typedNumber) ?? selectedRow
        case .text(let text): search = String((search + text).prefix(Self.searchLengthLimit))
        default:
            let offset = press.selectionOffset(pageHeight: pageHeight) ?? 0
            selectedRow = max(0, min(selectedRow + offset, matches.count - 1))
        }
        return nil
    }
}

extension [String] {
    /// The index of the option that has this number, counting from 1.
    func index(ofNumber text: String) -> Int? { Int(text).flatMap { $0 >= 1 && $0 <= count ? $0 - 1 : nil } }
}
