/// Decodes the `xn--` labels of international domains (RFC 3492).
///
/// libidn2 can do this too, but `fob` would then load it and libunistring at every start.
enum Punycode {
    private static let base = 36
    /// No label has more characters, and with that limit no sum below can overflow.
    private static let lengthLimit = 63
    private static let indexLimit = 1 << 30

    /// The label as the user reads it. A label that is not valid Punycode stays as it is.
    static func decode(label: Substring) -> String {
        guard label.hasPrefix("xn--"), label.count <= lengthLimit else { return String(label) }
        return decode(label.dropFirst(4)) ?? String(label)
    }

    private static func decode(_ text: Substring) -> String? {
        let hyphen = text.lastIndex(of: "-")
        var scalars = Array(text[..<(hyphen ?? text.startIndex)].unicodeScalars)
        var digits = text[(hyphen.map(text.index(after:)) ?? text.startIndex)...].utf8[...]
        var codePoint = 128
        var index = 0
        var bias = 72
        while !digits.isEmpty {
            guard let delta = readNumber(from: &digits, bias: bias) else { return nil }
            let count = scalars.count + 1
            bias = adaptedBias(delta: index == 0 ? delta / 700 : delta / 2, count: count)
            codePoint += (index + delta) / count
            index = (index + delta) % count
            guard let scalar = Unicode.Scalar(codePoint) else { return nil }
            scalars.insert(scalar, at: index)
            index += 1
        }
        return String(String.UnicodeScalarView(scalars))
    }

    private static func readNumber(from digits: inout Substring.UTF8View, bias: Int) -> Int? {
        let alphabet = Array("abcdefghijklmnopqrstuvwxyz0123456789".utf8)
        var number = 0
        var weight = 1
        var position = base
        while number < indexLimit, let digit = digits.popFirst().flatMap(alphabet.firstIndex) {
            number += digit * weight
            let threshold = min(26, max(1, position - bias))
            if digit < threshold { return number }
            weight *= base - threshold
            position += base
        }
        return nil
    }

    private static func adaptedBias(delta: Int, count: Int) -> Int {
        var delta = delta + delta / count
        var bias = 0
        while delta > 455 {
            delta /= base - 1
            bias += base
        }
        return bias + base * delta / (delta + 38)
    }
}
