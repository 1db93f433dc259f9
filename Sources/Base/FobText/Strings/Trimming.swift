extension Unicode.Scalar {
    /// Whether this is white space, or a byte-order mark left by an editor.
    package var isBlank: Bool {
        if isASCII { return self == " " || ("\t"..."\r").contains(self) }
        return properties.isWhitespace || self == "\u{FEFF}"
    }
}

extension StringProtocol {
    /// The text without surrounding white space.
    package var trimmed: String {
        var scalars = Substring(self).unicodeScalars.drop(while: \.isBlank)
        while let last = scalars.last, last.isBlank { scalars.removeLast() }
        return String(Substring(scalars))
    }
}

extension String {
    /// The text without surrounding white space. Most text has none, and is then not copied.
    package var trimmed: String {
        guard let first = unicodeScalars.first, let last = unicodeScalars.last else { return self }
        return first.isBlank || last.isBlank ? self[...].trimmed : self
    }

    /// The text, or `nil` if it has nothing but white space.
    package var nonBlank: String? { unicodeScalars.allSatisfy(\.isBlank) ? nil : self }
}
