/// The D-Bus values that Fob sends and reads.
package enum DBusValue: Equatable, Sendable {
    case text(String)
    case path(String)
    case byte(UInt8)
    case number(UInt32)
    case signed(Int32)
    case flag(Bool)
    case texts([String])
    case options([String: DBusValue])

    package var text: String? {
        switch self {
        case .text(let text), .path(let text): text
        default: nil
        }
    }

    package var number: UInt32? { if case .number(let number) = self { number } else { nil } }

    package var texts: [String] { if case .texts(let texts) = self { texts } else { [] } }

    package var options: [String: DBusValue] { if case .options(let options) = self { options } else { [:] } }

    var signature: String {
        switch self {
        case .text: "s"
        case .path: "o"
        case .byte: "y"
        case .number: "u"
        case .signed: "i"
        case .flag: "b"
        case .texts: "as"
        case .options: "a{sv}"
        }
    }
}
