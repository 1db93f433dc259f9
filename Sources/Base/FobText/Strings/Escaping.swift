extension String {
    /// The text with anything that could control a terminal or reorder a line spelled out, as in `\u{1b}`.
    package var escapingControlCharacters: String {
        guard unicodeScalars.contains(where: \.isControlOrFormat) else { return self }
        let pieces = unicodeScalars.map { scalar in
            scalar.isControlOrFormat ? "\\u{\(String(scalar.value, radix: 16))}" : String(scalar)
        }
        return pieces.joined()
    }

    /// The text with the characters that are special in HTML, XML and Pango markup escaped.
    package var escapedForMarkup: String {
        let escapes: [Unicode.Scalar: String] = [
            "&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;", "'": "&#39;",
        ]
        return unicodeScalars.map { escapes[$0] ?? String($0) }.joined()
    }
}

extension Unicode.Scalar {
    /// Whether this is a control character, a line break, a direction mark or other invisible formatting.
    package var isControlOrFormat: Bool {
        switch value {
        case 0x20..<0x7F: false
        // Persian, Indic scripts and emoji need joiners and tags.
        case 0x200C, 0x200D, 0xE0020...0xE007F: false
        default:
            [.control, .format, .lineSeparator, .paragraphSeparator].contains(properties.generalCategory)
        }
    }
}
