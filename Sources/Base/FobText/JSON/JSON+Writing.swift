extension JSON {
    /// Writes an array piece by piece, one item to a line.
    package struct ArrayWriter {
        private var isEmpty = true

        package init() {}

        package mutating func adding(_ item: JSON) -> String {
            var output = isEmpty ? "[\n  " : ",\n  "
            isEmpty = false
            item.write(to: &output)
            return output
        }

        package var closingText: String { isEmpty ? "[]" : "\n]" }
    }

    /// The value as text that is also safe on a terminal. An outermost array has one item to a line.
    package var text: String {
        if case .array(let items) = self {
            var writer = ArrayWriter()
            let lines = items.map { writer.adding($0) }
            return lines.joined() + writer.closingText
        }
        var output = ""
        write(to: &output)
        return output
    }

    private func write(to output: inout String) {
        switch self {
        case .null: output += "null"
        case .bool(let value): output += String(value)
        case .number(let digits): output += digits
        case .string(let text): Self.write(text, to: &output)
        case .array(let items):
            output += "["
            for (index, item) in items.enumerated() {
                if index > 0 { output += ", " }
                item.write(to: &output)
            }
            output += "]"
        case .object(let members):
            output += "{"
            for (index, member) in members.enumerated() {
                if index > 0 { output += ", " }
                Self.write(member.key, to: &output)
                output += ": "
                member.value.write(to: &output)
            }
            output += "}"
        }
    }

    private static func write(_ text: String, to output: inout String) {
        output += "\""
        let needsNoEscapes = text.utf8.allSatisfy {
            (0x20..<0x7F).contains($0) && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\")
        }
        if needsNoEscapes {
            output += text
        } else {
            for scalar in text.unicodeScalars { output += escaped(scalar) }
        }
        output += "\""
    }

    private static func escaped(_ scalar: Unicode.Scalar) -> String {
        switch scalar {
        case "\"", "\\": "\\\(scalar)"
        case "\n": "\\n"
        case _ where scalar.isControlOrFormat:
            scalar.utf16.map { "\\u" + $0.bigEndianBytes.map(\.hexDigits).joined() }.joined()
        default: String(scalar)
        }
    }
}
