extension Unicode.Scalar {
    /// White space, or a byte-order mark left by an editor.
    package var isBlank: Bool {
        if isASCII { return self == " " || ("\t"..."\r").contains(self) }
        return properties.isWhitespace || self == "\u{FEFF}"
    }
}

extension StringProtocol {
    /// The text without surrounding white space.
    package var trimmed: String {
        var scalars = Substring(self).unicodeScalars.drop(while: \.isBlank)
        while scalars.last?.isBlank == true { scalars.removeLast() }
        return String(Substring(scalars))
    }
}
