import FobOTP
import FobText

/// What free text says about how codes are made, as in "8 digits" or "every 60 s".
///
/// Fob never takes a parameter from such a remark. It only skips the entries that the remark contradicts.
struct ParameterHints {
    // In these two sets, 0 stands for a mention whose number is not known. It contradicts every generator.
    private var digits: Set<UInt64> = []
    private var periods: Set<UInt64> = []
    private var algorithms: Set<String> = []
    private var mentionsCounter = false
    private var mentionsOtherKind = false

    static let skipReason = SkipReason(
        .unsupportedParameter,
        "A remark mentions digits, a period or the like.", remedy: .labelParameters
    )

    init(in texts: some Sequence<String>) {
        for text in texts { read(Self.words(in: text)) }
    }

    func contradict(_ generator: Generator) -> Bool {
        guard generator.kind.isStandard else { return false }
        let contradictsKind = mentionsOtherKind || (mentionsCounter && generator.kind != .hotp)
        let contradictsDigits = !digits.isSubset(of: [UInt64(generator.digits)])
        let contradictsAlgorithm = !algorithms.isSubset(of: [generator.algorithm.rawValue])
        let contradictsPeriod = generator.kind == .totp && !periods.isSubset(of: [generator.period ?? 0])
        return contradictsKind || contradictsDigits || contradictsAlgorithm || contradictsPeriod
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
                let followsItsNumber = word == "seconds" || role == .digits
                guard let number = followsItsNumber ? (before ?? after) : (after ?? before) else { continue }
                // "Step 2" is part of some instructions, and not a time step.
                let isNumberedStep = word == "step" && number <= 9
                if role == .digits { digits.insert(number) }
                if role == .period, !isNumberedStep { periods.insert(number) }
            }
        }
    }

    /// Splits the text into runs of letters and runs of digits, in lowercase.
    private static func words(in text: String) -> [String] {
        var words: [String] = []
        var previous: Character = " "
        for character in text.prefix(4096).lowercased() {
            let isDigit = character.isASCII && character.isNumber
            let continuesWord = character.isLetter && previous.isLetter
            let continuesNumber = isDigit && previous.isASCII && previous.isNumber
            if continuesWord || continuesNumber {
                words[words.count - 1].append(character)
            } else if character.isLetter || isDigit {
                words.append(String(character))
            }
            previous = character
        }
        return words
    }
}
