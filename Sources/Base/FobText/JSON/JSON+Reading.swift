/// Reading is forgiving, because apps disagree on types: they write `6` or `"6"`, and `null` or nothing.
extension JSON {
    /// The last member with this key, or `null` if there is none.
    package subscript(key: String) -> JSON { members.last { $0.key == key }?.value ?? .null }

    package func has(_ key: String) -> Bool { members.contains { $0.key == key } }

    /// An array's items. Any other value has none.
    package var items: [JSON] {
        if case .array(let items) = self { items } else { [] }
    }

    package var isArray: Bool {
        if case .array = self { true } else { false }
    }

    /// The value as text: empty for `null`, and without the `.0` that some apps put after whole numbers.
    package var string: String {
        switch self {
        case .null: ""
        case .string(let text): text
        case .number(let digits): digits.hasSuffix(".0") ? String(digits.dropLast(2)) : digits
        // These are not empty, so that a parameter of the wrong type is refused rather than given its default.
        case .bool, .array, .object: text
        }
    }

    package var integer: Int? { Int(string.trimmed) }

    package var isTrue: Bool { string.isTruthy }
}
