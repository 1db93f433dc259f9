extension PatternKind {
    /// A code is of the first kind whose rule it meets. Names are stored in vaults, so they never change.
    package static let all: [PatternKind] = [
        maths(
            "pi", "A slice of π!", "A circle's circumference over its diameter", "314159", "3141593",
            "31415927"),
        maths("e", "Naturally, e!", "The base of natural logarithms", "271828", "2718282", "27182818"),
        maths("phi", "Pure gold!", "The golden ratio", "161803", "1618034", "16180340"),
        maths("root-two", "How radical!", "The square root of two", "141421", "1414214", "14142136"),
        maths(
            "apery", "Apéry's constant!", "The sum of the reciprocals of all cubes", "120206", "1202057",
            "12020569"),
        maths(
            "euler-gamma", "Euler's gamma!", "The harmonic series less the logarithm", "057722", "0577216",
            "05772157"),

        physics(
            "speed-of-light", "Light speed!", "The speed of light in a vacuum", "299792", "299108", "2997925",
            "29979246"),
        physics(
            "planck", "A quantum leap!", "The Planck constant", "662607", "661034", "6626070", "66260702"),
        physics("avogadro", "Holy mole!", "The Avogadro constant", "602214", "601023", "6022141", "60221408"),
        physics("gravitation", "How attractive!", "The gravitational constant", "667430", "671011"),
        physics(
            "elementary-charge", "Electrifying!", "The charge of a proton", "160218", "161019", "1602177",
            "16021766"),
        physics(
            "boltzmann", "Things are warming up!", "The Boltzmann constant", "138065", "141023", "1380649",
            "13806490"),
        physics(
            "fine-structure", "What fine structure!", "The fine-structure constant", "729735", "000730",
            "7297353", "72973526"),
        physics(
            "vacuum-permittivity", "Something from nothing!", "The permittivity of a vacuum", "885419",
            "891012", "8854188", "88541878"),

        PatternKind(
            name: "counting", tier: .ultraRare, family: .sequence, headline: "Count on it!",
            summary: "Every digit counts up", example: "012345", rule: .spelled(counts),
            codeCounts: [6, 5, 4]),
        PatternKind(
            name: "countdown", tier: .ultraRare, family: .sequence, headline: "Lift-off!",
            summary: "Every digit counts down", example: "654321",
            rule: .spelled { counts($0).map { String($0.reversed()) } }, codeCounts: [6, 5, 4]),
        PatternKind(
            name: "units", tier: .ultraRare, family: .round, headline: "Next to nothing!",
            summary: "A number from 1 to 9", example: "000007",
            rule: .spelled { length in (1...9).map { "0" * (length - 1) + "\($0)" } }, codeCounts: [9, 9, 9]),
        PatternKind(
            name: "hundred-thousands", tier: .ultraRare, family: .round, headline: "Perfectly round!",
            summary: "One digit, then only zeros", example: "300000",
            rule: .spelled { length in (1...9).map { "\($0)" + "0" * (length - 1) } }, codeCounts: [9, 9, 9]),
        PatternKind(
            name: "tens", tier: .rare, family: .round, headline: "Small change!",
            summary: "A number from 10 to 99", example: "000042",
            rule: .spelled { length in (1...9).map { "0" * (length - 2) + "\($0)?" } },
            codeCounts: [90, 90, 90]),
        PatternKind(
            name: "sextuples", tier: .ultraRare, family: .repetition, headline: "Jackpot!",
            summary: "Six of a digit in a row", example: "777777", rule: .run(6), codeCounts: [10, 172, 2692]),
        PatternKind(
            name: "quints", tier: .rare, family: .repetition, headline: "High five!",
            summary: "Five of a digit in a row", example: "555556", rule: .run(5),
            codeCounts: [162, 2520, 34_200]),
        PatternKind(
            name: "near-counting", tier: .rare, family: .sequence, headline: "Nearly in order!",
            summary: "It counts up, but for its first or last digit", example: "123450",
            rule: .spelled { counts($0 - 1).flatMap { ["?" + $0, $0 + "?"] } }, codeCounts: [128, 110, 92]),
        PatternKind(
            name: "repeated-twos", tier: .rare, family: .sequence, headline: "Two by two!",
            summary: "Two digits, over and over", example: "121212", rule: .repeating(2),
            codeCounts: [90, 90, 90]),
        PatternKind(
            name: "palindrome", tier: .common, family: .sequence, headline: "Mirror, mirror!",
            summary: "The same from both ends", example: "012210", rule: .mirrored,
            codeCounts: [990, 9810, 9900]),
        PatternKind(
            name: "repeated-threes", tier: .common, family: .sequence, headline: "Déjà vu!",
            summary: "Three digits, repeated", example: "123123", rule: .repeating(3),
            codeCounts: [900, 900, 900]),
        PatternKind(
            name: "repeated-fours", tier: .common, family: .sequence, headline: "Encore!",
            summary: "Four digits, twice (8 digits only)", example: "12341234", rule: .repeating(4),
            codeCounts: [0, 0, 9810]),
        PatternKind(
            name: "near-sextuples", tier: .common, family: .repetition, headline: "Odd one out!",
            summary: "All digits but one are the same", example: "101111",
            rule: .spelled { length in
                (0...9).flatMap { digit in
                    (0..<length).map { "\(digit)" * $0 + "?" + "\(digit)" * (length - 1 - $0) }
                }
            }, codeCounts: [351, 180, 180]),
        PatternKind(
            name: "quads", tier: .common, family: .repetition, headline: "Four of a kind!",
            summary: "Four of a digit in a row", example: "324444", rule: .run(4),
            codeCounts: [2259, 34_020, 421_830]),
        PatternKind(
            name: "trips", tier: .common, family: .repetition, headline: "Hat trick!",
            summary: "Three of a digit in a row", example: "120333", rule: .run(3),
            codeCounts: [33_929, 419_400, 4_988_340]),
    ]

    private static func maths(_ name: String, _ title: String, _ summary: String, _ codes: String...)
        -> PatternKind
    {
        constant(name, .maths, title, summary, codes)
    }

    /// The second code is a short form: 661034 reads as 6.6 × 10⁻³⁴. The values are CODATA 2022.
    private static func physics(_ name: String, _ title: String, _ summary: String, _ codes: String...)
        -> PatternKind
    {
        constant(name, .physics, title, summary, codes)
    }

    private static func constant(
        _ name: String, _ family: Family, _ title: String, _ summary: String, _ codes: [String]
    ) -> PatternKind {
        PatternKind(
            name: name, tier: .ultraRare, family: family, headline: title, summary: summary,
            example: codes[0],
            rule: .spelled { length in codes.filter { $0.utf8.count == length } },
            codeCounts: lengths.map { length in codes.count { $0.utf8.count == length } })
    }

    @Sendable private static func counts(_ length: Int) -> [String] {
        (0...11 - length).map { String("01234567890".dropFirst($0).prefix(length)) }
    }
}

private func * (text: String, count: Int) -> String { String(repeating: text, count: count) }
