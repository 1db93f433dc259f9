import FobOTP

/// Remarks in a person's own words, such as "8 digits" or "every 60 s", which Fob notices but does not act on.
enum ParameterHint {
    static func contradicts(_ generator: Generator, in text: String) -> Bool {
        guard generator.kind.isStandard else { return false }
        let words = words(in: text)
        return words.indices.contains { index in
            let numbers = [index - 1, index + 1].filter(words.indices.contains).compactMap {
                UInt64(words[$0])
            }
            switch words[index] {
            case "digit", "digits": return !numbers.contains(UInt64(generator.digits))
            case "period", "interval", "step", "seconds", "second", "sec", "secs":
                return !numbers.isEmpty && !numbers.contains(generator.period ?? 0)
            case "s": return index > 0 && ![nil, generator.period].contains(UInt64(words[index - 1]))
            case "sha":
                return !numbers.isEmpty && !numbers.contains { "SHA\($0)" == generator.algorithm.rawValue }
            case "hotp", "counter": return generator.kind != .hotp
            case "hex", "hexadecimal", "yandex", "motp": return true
            default: return false
            }
        }
    }

    /// Runs of letters and runs of digits.
    private static func words(in text: String) -> [String] {
        var words: [String] = []
        var previous: Character = " "
        for character in text.prefix(4096).lowercased() {
            if character.isLetter && previous.isLetter || character.isNumber && previous.isNumber {
                words[words.count - 1].append(character)
            } else if character.isLetter || character.isNumber {
                words.append(String(character))
            }
            previous = character
        }
        return words
    }
}
