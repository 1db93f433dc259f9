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
        // Those of a picture or a password.
        case "size", "length", "len": return (number ?? 0) > 12 ? nil : role
        default: return role
        }
    }

    /// Its whole number, which a spreadsheet may have given a fraction of zeros, and a person a unit.
    package var number: UInt64? {
        let digits = value.prefix { $0.isASCII && $0.isNumber }
        let rest = value.dropFirst(digits.count).trimmed.lowercased()
        let isZeros = [".0", ".00", ",0", ",00"].contains(rest)
        let units = name.role == .digits ? ["digits"] : ["s", "sec", "secs", "seconds"]
        return rest.isEmpty || isZeros || units.contains(rest) ? UInt64(digits) : nil
    }

    /// Whether its number is one that some site has for its digits or its period, in seconds or milliseconds.
    package var hasUsualNumber: Bool {
        guard let number else { return false }
        return [7, 8, 10, 15, 20, 45, 60, 90, 120, 180, 300, 600].contains(
            number % 1000 == 0 ? number / 1000 : number)
    }

    package var namesAKind: Bool { value.utf8.count <= 24 && (try? Generator.Kind(self)) != nil }

    package var namesAnAlgorithm: Bool {
        guard value.utf8.count <= 24 else { return false }
        if name.role == .algorithm, [224, 256, 384, 512].contains(number) { return true }
        let key = Algorithm.bareName(value)
        return ["SHA", "MD", "SM", "GOST", "RIPEMD"].contains {
            key.hasPrefix($0) && key.dropFirst($0.count).first?.isNumber == true
        }
    }
}
