extension PatternKind {
    /// A code is of the first kind whose rule it meets. Names are stored in vaults, so they never change.
    package static let all: [PatternKind] = [
        constant(
            name: "pi", title: "Pi", family: .math, headline: "A slice of π!",
            summary: "A circle's circumference over its diameter", codes: ["314159", "3141593", "31415927"]),
        constant(
            name: "e", title: "E", family: .math, headline: "Naturally, e!",
            summary: "The base of natural logarithms", codes: ["271828", "2718282", "27182818"]),
        constant(
            name: "phi", title: "Phi", family: .math, headline: "Pure gold!",
            summary: "The golden ratio", codes: ["161803", "1618034", "16180340"]),
        constant(
            name: "root-two", title: "Root two", family: .math, headline: "How radical!",
            summary: "The square root of two", codes: ["141421", "1414214", "14142136"]),
        constant(
            name: "apery", title: "Apéry", family: .math, headline: "Apéry's constant!",
            summary: "The sum of the reciprocals of all cubes", codes: ["120206", "1202057", "12020569"]),
        constant(
            name: "euler-gamma", title: "Euler gamma", family: .math, headline: "Euler's gamma!",
            summary: "The harmonic series minus the logarithm", codes: ["057722", "0577216", "05772157"]),

        // The values are from CODATA 2022. The second code of each is a short form: 661034 reads as 6.6 × 10⁻³⁴.
        constant(
            name: "speed-of-light", title: "Speed of light", family: .physics, headline: "Light speed!",
            summary: "The speed of light in a vacuum", codes: ["299792", "299108", "2997925", "29979246"]),
        constant(
            name: "planck", title: "Planck", family: .physics, headline: "A quantum leap!",
            summary: "The Planck constant", codes: ["662607", "661034", "6626070", "66260702"]),
        constant(
            name: "avogadro", title: "Avogadro", family: .physics, headline: "Holy mole!",
            summary: "The Avogadro constant", codes: ["602214", "601023", "6022141", "60221408"]),
        constant(
            name: "gravitation", title: "Gravitation", family: .physics, headline: "How attractive!",
            summary: "The gravitational constant", codes: ["667430", "671011"]),
        constant(
            name: "elementary-charge", title: "Elementary charge", family: .physics,
            headline: "Electrifying!",
            summary: "The charge of a proton", codes: ["160218", "161019", "1602177", "16021766"]),
        constant(
            name: "boltzmann", title: "Boltzmann", family: .physics, headline: "Things are warming up!",
            summary: "The Boltzmann constant", codes: ["138065", "141023", "1380649", "13806490"]),
        constant(
            name: "fine-structure", title: "Fine structure", family: .physics,
            headline: "What fine structure!",
            summary: "The fine-structure constant", codes: ["729735", "000730", "7297353", "72973526"]),
        constant(
            name: "vacuum-permittivity", title: "Vacuum permittivity", family: .physics,
            headline: "Something from nothing!",
            summary: "The permittivity of a vacuum", codes: ["885419", "891012", "8854188", "88541878"]),

        PatternKind(
            name: "counting", title: "Counting", tier: .ultraRare, family: .sequence,
            headline: "Count on it!",
            summary: "Every digit counts up", example: "012345", rule: .templates(ascendingCodes),
            codeCounts: [6, 5, 4]),
        PatternKind(
            name: "countdown", title: "Countdown", tier: .ultraRare, family: .sequence, headline: "Liftoff!",
            summary: "Every digit counts down", example: "654321",
            rule: .templates { ascendingCodes(length: $0).map { String($0.reversed()) } },
            codeCounts: [6, 5, 4]),
        PatternKind(
            name: "units", title: "Units", tier: .ultraRare, family: .round, headline: "Next to nothing!",
            summary: "A number from 1 to 9", example: "000007",
            rule: .templates { length in (1...9).map { "0" * (length - 1) + "\($0)" } },
            codeCounts: [9, 9, 9]),
        PatternKind(
            name: "hundred-thousands", title: "Hundred thousands", tier: .ultraRare, family: .round,
            headline: "Perfectly round!",
            summary: "One digit, then only zeros", example: "300000",
            rule: .templates { length in (1...9).map { "\($0)" + "0" * (length - 1) } },
            codeCounts: [9, 9, 9]),
        PatternKind(
            name: "tens", title: "Tens", tier: .rare, family: .round, headline: "Small change!",
            summary: "A number from 10 to 99", example: "000042",
            rule: .templates { length in (1...9).map { "0" * (length - 2) + "\($0)?" } },
            codeCounts: [90, 90, 90]),
        PatternKind(
            name: "sextuples", title: "Sextuples", tier: .ultraRare, family: .repetition,
            headline: "Jackpot!",
            summary: "Six of a digit in a row", example: "777777", rule: .run(6), codeCounts: [10, 172, 2692]),
        PatternKind(
            name: "quints", title: "Quints", tier: .rare, family: .repetition, headline: "High five!",
            summary: "Five of a digit in a row", example: "555556", rule: .run(5),
            codeCounts: [162, 2520, 34_200]),
        PatternKind(
            name: "near-counting", title: "Near counting", tier: .rare, family: .sequence,
            headline: "Nearly in order!",
            summary: "It counts up, except for its first or last digit", example: "123450",
            rule: .templates { ascendingCodes(length: $0 - 1).flatMap { ["?" + $0, $0 + "?"] } },
            codeCounts: [128, 110, 92]),
        PatternKind(
            name: "repeated-twos", title: "Repeated twos", tier: .rare, family: .sequence,
            headline: "Two by two!",
            summary: "Two digits, over and over", example: "121212", rule: .repeating(2),
            codeCounts: [90, 90, 90]),
        PatternKind(
            name: "palindrome", title: "Palindrome", tier: .common, family: .sequence,
            headline: "Mirror, mirror!",
            summary: "The same from both ends", example: "012210", rule: .mirrored,
            codeCounts: [990, 9810, 9900]),
        PatternKind(
            name: "repeated-threes", title: "Repeated threes", tier: .common, family: .sequence,
            headline: "Déjà vu!",
            summary: "Three digits, repeated", example: "123123", rule: .repeating(3),
            codeCounts: [900, 900, 900]),
        PatternKind(
            name: "repeated-fours", title: "Repeated fours", tier: .common, family: .sequence,
            headline: "Encore!",
            summary: "Four digits, twice (8 digits only)", example: "12341234", rule: .repeating(4),
            codeCounts: [0, 0, 9810]),
        PatternKind(
            name: "near-sextuples", title: "Near sextuples", tier: .common, family: .repetition,
            headline: "Odd one out!",
            summary: "All digits but one are the same", example: "101111",
            rule: .templates { length in
                (0...9).flatMap { digit in
                    (0..<length).map { "\(digit)" * $0 + "?" + "\(digit)" * (length - 1 - $0) }
                }
            }, codeCounts: [351, 180, 180]),
        PatternKind(
            name: "quads", title: "Quads", tier: .common, family: .repetition, headline: "Four of a kind!",
            summary: "Four of a digit in a row", example: "324444", rule: .run(4),
            codeCounts: [2259, 34_020, 421_830]),
        PatternKind(
            name: "trips", title: "Trips", tier: .common, family: .repetition, headline: "Hat trick!",
            summary: "Three of a digit in a row", example: "120333", rule: .run(3),
            codeCounts: [33_929, 419_400, 4_988_340]),
    ]

    /// A kind whose codes are the leading digits of a constant.
    private static func constant(
        name: String, title: String, family: Family, headline: String, summary: String, codes: [String]
    ) -> PatternKind {
        PatternKind(
            name: name, title: title, tier: .ultraRare, family: family, headline: headline, summary: summary,
            example: codes[0],
            rule: .templates { length in codes.filter { $0.utf8.count == length } },
            codeCounts: lengths.map { length in codes.count { $0.utf8.count == length } })
    }

    /// The codes whose digits count up, such as 012345. A 0 may follow the 9.
    @Sendable private static func ascendingCodes(length: Int) -> [String] {
        (0...11 - length).map { String("01234567890".dropFirst($0).prefix(length)) }
    }
}

/// Repeats `text`.
private func * (text: String, count: Int) -> String { String(repeating: text, count: count) }
