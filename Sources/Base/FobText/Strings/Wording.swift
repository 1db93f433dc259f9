extension BinaryInteger {
    /// `20,000`.
    package var withThousandsSeparators: String {
        let digits = String(magnitude)
        let marked = digits.enumerated().map { $0 > 0 && (digits.count - $0) % 3 == 0 ? ",\($1)" : "\($1)" }
        return (self < 0 ? "-" : "") + marked.joined()
    }

    /// `1 account`, `2 accounts`.
    package func counted(_ noun: String, plural: String? = nil) -> String {
        "\(withThousandsSeparators) \(self == 1 ? noun : plural ?? noun + "s")"
    }
}

extension [String] {
    /// `a, b or c`.
    package func formattedAsList(_ conjunction: String) -> String {
        guard let last, count > 1 else { return joined() }
        return "\(dropLast().joined(separator: ", ")) \(conjunction) \(last)"
    }

    /// `a, b and 5 more`.
    package func formattedAsList(atMost limit: Int) -> String {
        (count > limit ? prefix(limit) + ["\((count - limit).withThousandsSeparators) more"] : self)
            .formattedAsList(
                "and")
    }
}

package enum ByteSize {
    package static func formatted(_ count: Int) -> String {
        for (shift, unit) in [(30, "GiB"), (20, "MiB"), (10, "KiB")] where count >> shift > 0 {
            return "\((count >> (shift - 1) + 1) / 2) \(unit)"
        }
        return count.counted("byte")
    }
}

extension String {
    /// `JBSW Y3DP EHPK`, which is easier to copy by hand.
    package func groupedInFours(separator: String = " ") -> String {
        enumerated().map { $0 > 0 && $0 % 4 == 0 ? "\(separator)\($1)" : "\($1)" }.joined()
    }

    /// A dialog's title, in the case of a terminal's line.
    package var sentence: String { prefix(1) + dropFirst().lowercased() }
}
