extension BinaryInteger {
    /// The number with its digits in groups of three, as in `20,000`.
    package var withThousandsSeparators: String {
        let digits = String(magnitude)
        var text = self < 0 ? "-" : ""
        for (index, digit) in digits.enumerated() {
            let startsGroup = index > 0 && (digits.count - index).isMultiple(of: 3)
            if startsGroup { text += "," }
            text.append(digit)
        }
        return text
    }
}

package enum ByteSize {
    /// The size in the largest unit that fits, rounded to a whole number, as in `64 KiB`.
    package static func formatted(_ count: Int) -> String {
        for (shift, unit) in [(30, "GiB"), (20, "MiB"), (10, "KiB")] where count >> shift > 0 {
            let halves = count >> (shift - 1)
            return "\((halves + 1) / 2) \(unit)"
        }
        return plural(count, one: "1 byte", other: "\(count.withThousandsSeparators) bytes")
    }
}
