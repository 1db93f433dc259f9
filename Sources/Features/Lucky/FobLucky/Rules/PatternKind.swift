import FobOTP
import FobText

/// A kind of lucky code, such as `pi` or `palindrome`. ``all`` lists them.
package struct PatternKind: Sendable {
    /// The identifier that vaults store and the command line takes, such as `speed-of-light`.
    package let name: String
    /// The name for display, such as "Speed of light".
    package let title: String
    package let tier: Tier
    package let family: Family
    /// The exclamation that announces a code of this kind, such as "Jackpot!".
    package let headline: String
    package let summary: String
    package let example: String
    let rule: PatternRule
    /// How many codes of 6, 7 and 8 digits are of this kind. A code that an earlier kind matches is not counted.
    let codeCounts: [Int]

    /// The numbers of digits that a lucky code can have.
    package static let lengths = 6...8

    /// One code in this many is of this kind. The result is `nil` if no code of that length is.
    package func odds(length: Int) -> Int? {
        guard Self.lengths.contains(length) else { return nil }
        let matchingCodes = codeCounts[length - Self.lengths.lowerBound]
        guard matchingCodes > 0 else { return nil }
        let allCodes = (0..<length).reduce(1) { power, _ in power * 10 }
        return (allCodes + matchingCodes / 2) / matchingCodes
    }

    /// The odds for the shortest codes that can be of this kind.
    package var odds: Int { odds(length: example.count) ?? 1 }

    /// The mean number of seconds between two codes of this kind, for one account with a code every 30 seconds.
    package var meanWait: UInt64 { 30 * UInt64(odds) }

    /// A line such as "Jackpot! sextuples, 1 in 100,000. It is in your collection."
    package func announcement(length: Int, isCollected: Bool) -> String {
        let odds = (odds(length: length) ?? 1).withThousandsSeparators
        return isCollected
            ? "\(headline) \(name), 1 in \(odds). It is in your collection."
            : "\(headline) \(name), 1 in \(odds)."
    }

    /// The index in ``all``.
    var index: Int { Self.all.firstIndex(of: self) ?? 0 }
}

extension PatternKind: Hashable {
    package static func == (left: PatternKind, right: PatternKind) -> Bool { left.name == right.name }

    package func hash(into hasher: inout Hasher) { hasher.combine(name) }
}

extension PatternKind {
    /// The kind of `code`, if it has one. Only a code of 6 to 8 ASCII digits can.
    package init?(of code: String) {
        let isDecimal = code.utf8.allSatisfy { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) }
        guard isDecimal, Self.lengths.contains(code.utf8.count), let value = UInt32(code),
            let index = Kernel.baseline.kindIndices(of: [value], length: code.utf8.count)[0]
        else { return nil }
        self = Self.all[index]
    }

    package var json: JSON {
        [
            "kind": name, "tier": tier.rawValue, "family": family.rawValue, "description": summary,
            "example": example, "odds": odds,
        ]
    }
}

extension Generator {
    /// Whether this generator's codes can be lucky. mOTP codes cannot: they are hexadecimal, even when they look
    /// decimal.
    package var canBeLucky: Bool {
        [.totp, .hotp].contains(kind) && PatternKind.lengths.contains(digits)
    }
}
