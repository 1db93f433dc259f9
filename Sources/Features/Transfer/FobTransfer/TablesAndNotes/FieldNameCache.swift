import FobOTP
import FobText

/// Analyzes each field name only once, since thousands of entries repeat the same few.
final class FieldNameCache {
    private var known: [String: (name: FieldName, meaning: FieldName.Meaning?)] = [:]

    subscript(text: String) -> FieldName { entry(text).name }

    func meaning(of name: FieldName) -> FieldName.Meaning? { entry(name.text).meaning }

    /// The members of these objects that are strings, numbers or Booleans.
    func fields(of objects: JSON..., except excluded: Set<String> = []) -> [NamedValue] {
        objects.flatMap(\.members).compactMap { member in
            switch member.value {
            case .string, .number, .bool:
                excluded.contains(member.key) ? nil : NamedValue(self[member.key], member.value.string)
            case .null, .array, .object: nil
            }
        }
    }

    private func entry(_ text: String) -> (name: FieldName, meaning: FieldName.Meaning?) {
        if let entry = known[text] { return entry }
        let name = FieldName(text)
        let entry = (name: name, meaning: name.meaning)
        known[text] = entry
        return entry
    }
}
