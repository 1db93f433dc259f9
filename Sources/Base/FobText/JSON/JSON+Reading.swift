/// Forgiving access, since apps disagree on types: `6` or `"6"`, `null` or nothing.
extension JSON {
    /// A member, or `null` if there is none.
    package subscript(key: String) -> JSON { members.last { $0.key == key }?.value ?? .null }

    package func has(_ key: String) -> Bool { members.contains { $0.key == key } }

    /// An array's items. Anything else has none.
    package var items: [JSON] {
        if case .array(let items) = self { items } else { [] }
    }

    package var isArray: Bool {
        if case .array = self { true } else { false }
    }

    /// The value as text: empty for `null`, and without the `.0` that some writers put after whole numbers.
    package var string: String {
        switch self {
        case .null: ""
        case .string(let text): text
        case .number(let digits): digits.hasSuffix(".0") ? String(digits.dropLast(2)) : digits
        // Not empty, so that a parameter of the wrong shape is refused rather than taken for its default.
        case .bool, .array, .object: text
        }
    }

    package var integer: Int? { Int(string.trimmed) }

    package var isTrue: Bool { string.isTruthy }
}

extension String {
    package var isTruthy: Bool { ["true", "1", "yes"].contains(trimmed.lowercased()) }

    /// `nil` if there is nothing but white space.
    package var nonBlank: String? { unicodeScalars.allSatisfy(\.isBlank) ? nil : self }
}
