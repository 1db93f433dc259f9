/// A key press.
package enum KeyPress: Equatable, Sendable {
    case text(String)
    case enter, tab, backspace, escape
    case up, down, pageUp, pageDown, home, end
    /// Ctrl with this letter.
    case control(Character)

    private static let sequences: [String: KeyPress] = [
        "A": .up, "B": .down, "H": .home, "F": .end, "1~": .home, "7~": .home, "4~": .end, "8~": .end,
        "5~": .pageUp, "6~": .pageDown,
    ]

    private static let pasteStart = Array("[200~".utf8)

    /// The keys in what a terminal sent. Sequences that mean nothing here are dropped whole.
    package static func parse(_ bytes: [UInt8]) -> [KeyPress] {
        var rest = bytes[...]
        var keys: [KeyPress] = []
        while let byte = rest.first {
            let text = rest.prefix { $0 >= 0x20 && $0 != 0x7F }
            rest = rest.dropFirst(max(1, text.count))
            switch byte {
            case 0x0D, 0x0A: keys.append(.enter)
            case 0x09: keys.append(.tab)
            case 0x7F, 0x08: keys.append(.backspace)
            case 0x1B where rest.starts(with: pasteStart):
                // Pasted text is only text: a line break in it must not spend a code.
                let pasted = rest.dropFirst(pasteStart.count).prefix { $0 != 0x1B }
                rest = rest.dropFirst(pasteStart.count + pasted.count)
                keys.append(.text(String(decoding: pasted.filter { $0 >= 0x20 }, as: UTF8.self)))
            case 0x1B: if let key = escaped(&rest) { keys.append(key) }
            case ..<0x20: keys.append(.control(Character(Unicode.Scalar(byte + 0x60))))
            default: keys.append(.text(String(decoding: text, as: UTF8.self)))
            }
        }
        return keys
    }

    private static func escaped(_ rest: inout ArraySlice<UInt8>) -> KeyPress? {
        guard let next = rest.first, next != 0x1B else { return .escape }
        rest = rest.dropFirst()
        // Anything else is Alt with a key.
        guard next == UInt8(ascii: "[") || next == UInt8(ascii: "O") else { return nil }
        let sequence = rest.prefix(rest.prefix { $0 < 0x40 }.count + 1)
        rest = rest.dropFirst(sequence.count)
        return sequences[String(decoding: sequence, as: UTF8.self)]
    }
}
