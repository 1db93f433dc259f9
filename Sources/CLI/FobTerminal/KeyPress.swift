/// A key press on the keyboard, or a run of typed or pasted text.
package enum KeyPress: Equatable, Sendable {
    case text(String)
    case enter, tab, backspace, escape
    case up, down, pageUp, pageDown, home, end
    /// Ctrl with this letter.
    case control(Character)

    /// The keys that are sent as `ESC [` or `ESC O`, by what follows that.
    private static let escapeSequences: [String: KeyPress] = [
        "A": .up, "B": .down, "H": .home, "F": .end, "1~": .home, "7~": .home, "4~": .end, "8~": .end,
        "5~": .pageUp, "6~": .pageDown,
    ]

    static let escapeByte: UInt8 = 0x1B
    private static let bracketedPasteStart = Array("[200~".utf8)

    /// The key presses in what a terminal sent. An unknown escape sequence is dropped whole.
    package static func parse(_ bytes: [UInt8]) -> [KeyPress] {
        var remaining = bytes[...]
        var presses: [KeyPress] = []
        while let byte = remaining.first {
            let text = remaining.prefix { $0 >= 0x20 && $0 != 0x7F }
            remaining = remaining.dropFirst(max(1, text.count))
            switch byte {
            case 0x0D, 0x0A: presses.append(.enter)
            case 0x09: presses.append(.tab)
            case 0x7F, 0x08: presses.append(.backspace)
            case escapeByte where remaining.starts(with: bracketedPasteStart):
                // A pasted line break must not act as Enter, which would advance an HOTP counter.
                let pasted = remaining.dropFirst(bracketedPasteStart.count).prefix { $0 != escapeByte }
                remaining = remaining.dropFirst(bracketedPasteStart.count + pasted.count)
                presses.append(.text(String(decoding: pasted.filter { $0 >= 0x20 }, as: UTF8.self)))
            case escapeByte: if let press = parseEscapeSequence(&remaining) { presses.append(press) }
            case ..<0x20: presses.append(.control(Character(Unicode.Scalar(byte + 0x60))))
            default: presses.append(.text(String(decoding: text, as: UTF8.self)))
            }
        }
        return presses
    }

    /// Reads what follows an escape byte.
    private static func parseEscapeSequence(_ remaining: inout ArraySlice<UInt8>) -> KeyPress? {
        guard let next = remaining.first, next != escapeByte else { return .escape }
        remaining = remaining.dropFirst()
        // Any other character was typed with Alt, which Fob does not use.
        guard next == UInt8(ascii: "[") || next == UInt8(ascii: "O") else { return nil }
        let parameters = remaining.prefix { $0 < 0x40 }
        let sequence = remaining.prefix(parameters.count + 1)
        remaining = remaining.dropFirst(sequence.count)
        return escapeSequences[String(decoding: sequence, as: UTF8.self)]
    }

    /// How many rows this key press moves a selection, or `nil` if it does not move one.
    func selectionOffset(pageHeight: Int) -> Int? {
        switch self {
        case .up, .control("p"): -1
        case .down, .control("n"): 1
        case .pageUp: -pageHeight
        case .pageDown: pageHeight
        case .home: -Int(Int32.max)
        case .end: Int(Int32.max)
        default: nil
        }
    }
}
