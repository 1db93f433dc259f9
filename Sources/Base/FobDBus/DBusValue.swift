/// The D-Bus values that Fob sends and reads.
package enum DBusValue: Equatable, Sendable {
    case string(String)
    case objectPath(String)
    case byte(UInt8)
    case uint32(UInt32)
    case int32(Int32)
    case double(Double)
    case bool(Bool)
    case strings([String])
    case dictionary([String: DBusValue])
    case structure([DBusValue])
    /// Any other array. It names the signature of its elements, because it may have none.
    case array(of: String, [DBusValue])

    package var string: String? {
        switch self {
        case .string(let text), .objectPath(let text): text
        default: nil
        }
    }

    package var uint32: UInt32? { if case .uint32(let number) = self { number } else { nil } }

    package var strings: [String] { if case .strings(let texts) = self { texts } else { [] } }

    package var dictionary: [String: DBusValue] {
        if case .dictionary(let options) = self { options } else { [:] }
    }

    /// The members of a structure, or the elements of an array.
    package var elements: [DBusValue] {
        switch self {
        case .structure(let values), .array(_, let values): values
        default: []
        }
    }

    var signature: String {
        switch self {
        case .string: "s"
        case .objectPath: "o"
        case .byte: "y"
        case .uint32: "u"
        case .int32: "i"
        case .double: "d"
        case .bool: "b"
        case .structure(let members): "(\(members.map(\.signature).joined()))"
        case .array(let element, _): "a\(element)"
        case .strings: "as"
        case .dictionary: "a{sv}"
        }
    }
}
