/// The D-Bus values that Fob sends and reads.
package enum DBusValue: Equatable, Sendable {
    case string(String)
    case objectPath(String)
    case byte(UInt8)
    case uint32(UInt32)
    case int32(Int32)
    case bool(Bool)
    case strings([String])
    case dictionary([String: DBusValue])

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

    var signature: String {
        switch self {
        case .string: "s"
        case .objectPath: "o"
        case .byte: "y"
        case .uint32: "u"
        case .int32: "i"
        case .bool: "b"
        case .strings: "as"
        case .dictionary: "a{sv}"
        }
    }
}
