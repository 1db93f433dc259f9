/// A key press.
package enum Key: Equatable, Sendable {
    case text(String)
    case enter, tab, backspace, escape
    case up, down, pageUp, pageDown, home, end
    /// Ctrl with this letter.
    case control(Character)

    private static let sequences: [String: Key] = [
        "A": .up, "B": .down, "H": .home, "F": .end, "1~": .home, "7~": .home, "4~": .end, "8~": .end,
        "5~": .pageUp, "6~": .pageDown,
    ]

    /// The keys in what a terminal sent. Sequences that mean nothing here are dropped whole.
    package static func parse(_ bytes: [UInt8]) -> [Key] {
        var rest = bytes[...]
        var keys: [Key] = []
        while let byte = rest.first {
            let text = rest.prefix { $0 >= 0x20 && $0 != 0x7F }
            rest = rest.dropFirst(max(1, text.count))
            switch byte {
            case 0x0D, 0x0A: keys.append(.enter)
            case 0x09: keys.append(.tab)
            case 0x7F, 0x08: keys.append(.backspace)
            case 0x1B: if let key = escaped(&rest) { keys.append(key) }
            case ..<0x20: keys.append(.control(Character(Unicode.Scalar(byte + 0x60))))
            default: keys.append(.text(String(decoding: text, as: UTF8.self)))
            }
        }
        return keys
    }

    private static func escaped(_ rest: inout ArraySlice<UInt8>) -> Key? {
        guard rest.first == UInt8(ascii: "[") || rest.first == UInt8(ascii: "O") else { return .escape }
        rest = rest.dropFirst()
        let sequence = rest.prefix(rest.prefix { $0 < 0x40 }.count + 1)
        rest = rest.dropFirst(sequence.count)
        return sequences[String(decoding: sequence, as: UTF8.self)]
    }
}
