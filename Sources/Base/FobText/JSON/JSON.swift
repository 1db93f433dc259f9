/// A JSON value. Objects keep their order, and numbers their exact digits.
package enum JSON: Equatable, Sendable {
    case null
    case bool(Bool)
    case number(String)
    case string(String)
    case array([JSON])
    case object([Member])

    package struct Member: Equatable, Sendable {
        package let key: String
        package let value: JSON

        package init(_ key: String, _ value: JSON) {
            self.key = key
            self.value = value
        }
    }

    /// This object with more members. A `nil` value is left out.
    package func adding(_ more: KeyValuePairs<String, (any JSONRepresentable)?>) -> JSON {
        merging(.object(more.compactMap { key, value in value.map { Member(key, $0.json) } }))
    }

    /// This object followed by the members of another.
    package func merging(_ other: JSON) -> JSON { .object(members + other.members) }

    /// An object's members. Anything else has none.
    package var members: [Member] {
        if case .object(let members) = self { members } else { [] }
    }
}

extension JSON: ExpressibleByDictionaryLiteral {
    /// A `nil` value is written as `null`.
    package init(dictionaryLiteral members: (String, (any JSONRepresentable)?)...) {
        self = .object(members.map { Member($0, $1?.json ?? .null) })
    }
}

package protocol JSONRepresentable {
    var json: JSON { get }
}

extension JSON: JSONRepresentable { package var json: JSON { self } }
extension Bool: JSONRepresentable { package var json: JSON { .bool(self) } }
extension Int: JSONRepresentable { package var json: JSON { .number(String(self)) } }
extension UInt64: JSONRepresentable { package var json: JSON { .number(String(self)) } }
extension String: JSONRepresentable { package var json: JSON { .string(self) } }
extension Array: JSONRepresentable where Element: JSONRepresentable {
    package var json: JSON { .array(map(\.json)) }
}
