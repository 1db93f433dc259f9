extension String {
    /// The text with anything that could steer a terminal or reorder a line spelled out, as `\u{1b}`.
    package var escapingControlCharacters: String {
        guard unicodeScalars.contains(where: \.isControlOrFormat) else { return self }
        return unicodeScalars.map {
            $0.isControlOrFormat ? "\\u{\(String($0.value, radix: 16))}" : String($0)
        }
        .joined()
    }

    /// The text as it must be written in HTML, XML or Pango markup to stay text.
    package var escapedForMarkup: String {
        let escapes: [Unicode.Scalar: String] = [
            "&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;", "'": "&#39;",
        ]
        return unicodeScalars.map { escapes[$0] ?? String($0) }.joined()
    }
}

extension Unicode.Scalar {
    /// Controls, line breaks, direction marks and other invisible formatting.
    package var isControlOrFormat: Bool {
        switch value {
        case 0x20..<0x7F: false
        // Joiners and tags are how Persian, Indic scripts and emoji are spelled.
        case 0x200C, 0x200D, 0xE0020...0xE007F: false
        default:
            [.control, .format, .lineSeparator, .paragraphSeparator].contains(properties.generalCategory)
        }
    }

}
