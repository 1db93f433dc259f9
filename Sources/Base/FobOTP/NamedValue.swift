import FobText

/// A link's parameter, a table's cell or a JSON member.
package struct NamedValue: Hashable, Sendable {
    package let name: FieldName
    package let value: String

    private static let blanks: Set = ["", "null", "none", "undefined", "default", "-", "–", "—", "n/a"]

    package init(_ name: FieldName, _ value: String) {
        self.name = name
        self.value = value.trimmed
    }

    package init(_ name: String, _ value: String) { self.init(FieldName(name), value) }

    package var isBlank: Bool { value.utf8.count <= 9 && Self.blanks.contains(value.lowercased()) }

    /// The role of its name, unless its value shows that the name means something else here.
    package var role: FieldName.Role? {
        guard let role = name.role, !isBlank else { return nil }
        switch name.stem {
        case "hash", "digest", "hmac": return namesAnAlgorithm ? role : nil
        // A larger number is the size of an image or a password, and not the length of a code.
        case "size", "length", "len": return (number ?? 0) > 12 ? nil : role
        default: return role
        }
    }

    /// The value as a whole number. A fraction of zeros, as in `30.00`, and a unit, as in `30 s`, are allowed.
    package var number: UInt64? {
        if value.utf8.allSatisfy(\.isDigit) { return UInt64(value) }
        let digits = value.prefix { $0.isASCII && $0.isNumber }
        let rest = value.dropFirst(digits.count).trimmed.lowercased()
        let isZeros = [".0", ".00", ",0", ",00"].contains(rest)
        let units = name.role == .digits ? ["digits"] : ["s", "sec", "secs", "seconds"]
        return rest.isEmpty || isZeros || units.contains(rest) ? UInt64(digits) : nil
    }

    /// Whether the number is a common non-default length of code or period, in seconds or milliseconds.
    package var hasUsualNumber: Bool {
        guard let number else { return false }
        return [7, 8, 10, 15, 20, 45, 60, 90, 120, 180, 300, 600].contains(
            number % 1000 == 0 ? number / 1000 : number)
    }

    /// Whether the value names base32, the encoding that a secret has by default.
    package var namesBase32: Bool { (try? SecretEncoding(self)) == .base32 }

    package var namesAKind: Bool { value.utf8.count <= 24 && (try? Generator.Kind(self)) != nil }

    package var namesAnAlgorithm: Bool {
        guard value.utf8.count <= 24 else { return false }
        if name.role == .algorithm, [224, 256, 384, 512].contains(number) { return true }
        let key = Algorithm.bareName(value)
        return ["SHA", "MD", "SM", "GOST", "RIPEMD"].contains {
            guard key.hasPrefix($0), let next = key.dropFirst($0.count).first else { return false }
            return next.isNumber
        }
    }
}
