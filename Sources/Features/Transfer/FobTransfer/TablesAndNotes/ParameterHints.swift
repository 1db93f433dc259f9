import FobOTP

/// Remarks in a person's own words, such as "8 digits" or "every 60 s", which Fob notices but does not act on.
struct ParameterHints {
    /// A 0 stands for a mention with no number.
    private var digits: Set<UInt64> = []
    private var periods: Set<UInt64> = []
    private var algorithms: Set<String> = []
    private var mentionsCounter = false
    private var mentionsOtherKind = false

    static let skipReason = SkipReason(
        cause: "unsupported-parameter",
        reason:
            "A remark speaks of digits, a period or the like. Give each a column, or a line such as 'digits: 8' beneath its secret."
    )

    init(in texts: some Sequence<String>) {
        for text in texts { read(Self.words(in: text)) }
    }

    func contradict(_ generator: Generator) -> Bool {
        guard generator.kind.isStandard else { return false }
        return mentionsOtherKind || mentionsCounter && generator.kind != .hotp
            || !digits.isSubset(of: [UInt64(generator.digits)])
            || !algorithms.isSubset(of: [generator.algorithm.rawValue])
            || generator.kind == .totp && !periods.isSubset(of: [generator.period ?? 0])
    }

    private mutating func read(_ words: [String]) {
        for (index, word) in words.enumerated() {
            let before = index > 0 ? UInt64(words[index - 1]) : nil
            let after = words[(index + 1)...].prefix(3).lazy.compactMap { UInt64($0) }.first
            switch word {
            case "digit", "digits": digits.insert(before ?? after ?? 0)
            case "位", "桁": if let before { digits.insert(before) }
            case "s", "sec", "secs", "second", "秒": if let before { periods.insert(before) }
            case "min", "minute", "minutes": if before != nil { periods.insert(0) }
            case "sha": if let after { algorithms.insert("SHA\(after)") }
            case "hotp", "counter": mentionsCounter = true
            case "hex", "hexadecimal", "yandex", "motp": mentionsOtherKind = true
            default:
                let role = FieldName.role(ofWord: word)
                guard let number = word == "seconds" || role == .digits ? before ?? after : after ?? before
                else { continue }
                if role == .digits { digits.insert(number) }
                if role == .period, word != "step" || number > 9 { periods.insert(number) }
            }
        }
    }

    /// Runs of letters and runs of digits.
    private static func words(in text: String) -> [String] {
        var words: [String] = []
        var previous: Character = " "
        for character in text.prefix(4096).lowercased() {
            let isDigit = character.isASCII && character.isNumber
            if character.isLetter && previous.isLetter || isDigit && previous.isASCII && previous.isNumber {
                words[words.count - 1].append(character)
            } else if character.isLetter || isDigit {
                words.append(String(character))
            }
            previous = character
        }
        return words
    }
}
