import FobOTP
import FobText

/// A kind of lucky code, such as `pi` or `palindrome`. The table is ``all``.
package struct PatternKind: Sendable {
    package enum Tier: String, CaseIterable, Sendable {
        case ultraRare = "ultra-rare"
        case rare = "rare"
        case common = "common"

        var isChosenByDefault: Bool { self != .common }
    }

    package enum Family: String, CaseIterable, Sendable {
        case maths = "maths"
        case physics = "physics"
        case round = "round"
        case repetition = "repetition"
        case sequence = "sequence"
    }

    package let name: String
    package let tier: Tier
    package let family: Family
    /// What a notification cheers.
    package let headline: String
    package let summary: String
    package let example: String
    let rule: PatternRule
    /// How many codes of 6, 7 and 8 digits it wins, once earlier kinds have had theirs.
    let codeCounts: [Int]

    /// The two ways of arranging the kinds.
    package enum Grouping: String, CaseIterable, Sendable {
        case tier = "tier"
        case family = "family"

        package var groups: [(title: String, kinds: [PatternKind])] {
            let words = self == .tier ? Tier.allCases.map(\.rawValue) : Family.allCases.map(\.rawValue)
            return words.map { ($0.prefix(1).uppercased() + $0.dropFirst(), matching($0)) }
        }
    }

    package static let lengths = 6...8

    /// One code in this many is of this kind. `nil` if none of that length is.
    package func odds(length: Int) -> Int? {
        guard Self.lengths.contains(length), case let wins = codeCounts[length - 6], wins > 0 else {
            return nil
        }
        return ((0..<length).reduce(1) { power, _ in power * 10 } + wins / 2) / wins
    }

    /// The odds for the shortest codes that can be of this kind.
    package var odds: Int { odds(length: example.count) ?? 1 }

    /// The mean seconds between two of this kind, for one account with a code every 30 seconds.
    package var meanWait: UInt64 { 30 * UInt64(odds) }

    /// `Jackpot! sextuples, 1 in 100,000. It is in your collection.`
    package func announcement(length: Int, isCaught: Bool) -> String {
        "\(headline) \(name), 1 in \((odds(length: length) ?? 1).withThousandsSeparators)."
            + (isCaught ? " It is in your collection." : "")
    }

    /// The place in ``all``.
    var index: Int { Self.all.firstIndex(of: self) ?? 0 }
}

extension PatternKind: Hashable {
    package static func == (left: PatternKind, right: PatternKind) -> Bool { left.name == right.name }

    package func hash(into hasher: inout Hasher) { hasher.combine(name) }
}

extension PatternKind {
    /// The one kind of `code`. Only 6 to 8 ASCII digits can have one.
    package init?(of code: String) {
        guard Self.lengths.contains(code.utf8.count), code.utf8.allSatisfy({ (0x30...0x39).contains($0) }),
            let value = UInt32(code),
            let index = Kernel.baseline.kindIndices(of: [value], length: code.utf8.count)[0]
        else { return nil }
        self = Self.all[index]
    }

    /// The words that ``matching(_:)`` knows.
    package static let selectors =
        all.map(\.name) + Tier.allCases.map(\.rawValue) + Family.allCases.map(\.rawValue) + ["all"]

    /// The kinds that a word stands for: a kind, a tier, a family or `all`. Empty for any other word.
    package static func matching(_ word: String) -> [PatternKind] {
        let word = word == "π" ? "pi" : word.lowercased()
        return all.filter { [$0.name, $0.tier.rawValue, $0.family.rawValue, "all"].contains(word) }
    }

    package var json: JSON {
        [
            "kind": name, "tier": tier.rawValue, "family": family.rawValue, "description": summary,
            "example": example, "odds": odds,
        ]
    }
}

extension Generator {
    /// Whether its codes can have a kind. Those of mOTP are hexadecimal, even when they look decimal.
    package var canBeLucky: Bool {
        [.totp, .hotp].contains(kind) && FobLucky.PatternKind.lengths.contains(digits)
    }
}
