extension JSON {
    /// How deeply arrays and objects may be nested.
    package static let depthLimit = 64
    /// How many values a document may hold.
    package static let valueLimit = 5_000_000

    /// Reads UTF-8 JSON. An error gives a line number, and never the text, which may be secret.
    package init(parsing bytes: [UInt8]) throws(MalformedText) {
        var parser = JSONParser(bytes: bytes)
        self = try parser.parseDocument()
    }

    package init(parsing text: String) throws(MalformedText) { try self.init(parsing: Array(text.utf8)) }
}

/// A recursive descent parser. `JSONDecoder` cannot replace it, because in Swift 6.3:
///
/// - It shuffles an object's members. Several apps export their accounts as members, in the user's order.
/// - It drops the second of two members with one key. An importer must see both, to refuse to guess between them.
/// - It rounds a number to 38 digits, which would silently change a secret that is written as a number.
/// - It refuses leading zeros, raw tabs and line breaks, lone surrogates and invalid UTF-8, all of which are accepted here.
private struct JSONParser {
    private enum SyntaxError {
        case trailingText, tooDeep, tooManyValues, missingName, missingColon, missingComma, badValue,
            badEscape
    }

    private let bytes: [UInt8]
    private var index = 0
    private var valueCount = 0

    private static let literalLengthLimit = 400

    init(bytes: [UInt8]) { self.bytes = bytes }

    mutating func parseDocument() throws(MalformedText) -> JSON {
        let value = try parseValue(depth: 1)
        guard peek() == nil else { throw error(.trailingText) }
        return value
    }

    private mutating func parseValue(depth: Int) throws(MalformedText) -> JSON {
        valueCount += 1
        guard depth <= JSON.depthLimit else { throw error(.tooDeep) }
        guard valueCount <= JSON.valueLimit else { throw error(.tooManyValues) }
        if consume("\"") { return .string(try parseString()) }
        if consume("[") { return .array(try parseItems(depth: depth + 1)) }
        if consume("{") { return .object(try parseMembers(depth: depth + 1)) }
        return try parseLiteral()
    }

    private mutating func parseItems(depth: Int) throws(MalformedText) -> [JSON] {
        var items: [JSON] = []
        while try hasElement(before: "]", isFirst: items.isEmpty) {
            items.append(try parseValue(depth: depth))
        }
        return items
    }

    private mutating func parseMembers(depth: Int) throws(MalformedText) -> [JSON.Member] {
        var members: [JSON.Member] = []
        while try hasElement(before: "}", isFirst: members.isEmpty) {
            guard consume("\"") else { throw error(.missingName) }
            let key = try parseString()
            guard consume(":") else { throw error(.missingColon) }
            members.append(JSON.Member(key, try parseValue(depth: depth)))
        }
        return members
    }

    /// A trailing comma is accepted, because deleting the last entry in an editor leaves one.
    private mutating func hasElement(before end: Unicode.Scalar, isFirst: Bool) throws(MalformedText) -> Bool
    {
        if consume(end) { return false }
        guard isFirst || consume(",") else { throw error(.missingComma) }
        return !consume(end)
    }

    /// Parses `null`, `true`, `false` or a number.
    private mutating func parseLiteral() throws(MalformedText) -> JSON {
        let token = bytes[index...].prefix(Self.literalLengthLimit).prefix { !Self.endsLiteral($0) }
        index += token.count
        switch String(decoding: token, as: UTF8.self) {
        case "null": return .null
        case "true": return .bool(true)
        case "false": return .bool(false)
        case let digits:
            guard token.allSatisfy("0123456789+-.eE".utf8.contains), Double(digits) != nil else {
                throw error(.badValue)
            }
            return .number(digits)
        }
    }

    private static func endsLiteral(_ byte: UInt8) -> Bool {
        byte <= UInt8(ascii: " ") || byte == UInt8(ascii: ",") || byte == UInt8(ascii: "]")
            || byte == UInt8(ascii: "}")
    }

    /// Parses what follows an opening quote. Invalid UTF-8 and lone surrogates become U+FFFD.
    private mutating func parseString() throws(MalformedText) -> String {
        let quote = UInt8(ascii: "\"")
        let backslash = UInt8(ascii: "\\")
        var text = ""
        while true {
            let start = index
            while index < bytes.count, bytes[index] != quote, bytes[index] != backslash { index += 1 }
            guard index < bytes.count else { throw Self.cutShort }
            text += String(decoding: bytes[start..<index], as: UTF8.self)
            if bytes[index] == quote {
                index += 1
                return text
            }
            // Consecutive escapes are decoded together, since a surrogate pair is two of them.
            var units: [UInt16] = []
            while index < bytes.count, bytes[index] == backslash { units.append(try parseEscape()) }
            text += String(decoding: units, as: UTF16.self)
        }
    }

    /// Parses a backslash and what follows it into one UTF-16 code unit.
    private mutating func parseEscape() throws(MalformedText) -> UInt16 {
        let escape = bytes[(index + 1)...].prefix(5)
        index += 2
        switch escape.first.map(Unicode.Scalar.init) {
        case "\"", "\\", "/": return UInt16(escape[escape.startIndex])
        case "b": return 0x08
        case "t": return 0x09
        case "n": return 0x0A
        case "f": return 0x0C
        case "r": return 0x0D
        case "u":
            index += 4
            let digits = escape.dropFirst()
            guard digits.count == 4, let unit = UInt16(String(decoding: digits, as: UTF8.self), radix: 16)
            else { throw error(.badEscape) }
            return unit
        default: throw error(.badEscape)
        }
    }

    /// Skips white space, and returns the next byte without consuming it.
    private mutating func peek() -> Unicode.Scalar? {
        while index < bytes.count {
            switch Unicode.Scalar(bytes[index]) {
            case " ", "\t", "\n", "\r": index += 1
            case let scalar: return scalar
            }
        }
        return nil
    }

    private mutating func consume(_ expected: Unicode.Scalar) -> Bool {
        guard peek() == expected else { return false }
        index += 1
        return true
    }

    private static let cutShort = MalformedText("The JSON is cut short.")

    private func error(_ kind: SyntaxError) -> MalformedText {
        guard index < bytes.count else { return Self.cutShort }
        let line = bytes[..<index].count { $0 == UInt8(ascii: "\n") } + 1
        let description =
            switch kind {
            case .trailingText: "The JSON is followed by other text at line \(line)."
            case .tooDeep: "The JSON is nested deeper than the limit of \(JSON.depthLimit) at line \(line)."
            case .tooManyValues:
                "The JSON passes the limit of \(JSON.valueLimit.withThousandsSeparators) values at line \(line)."
            case .missingName: "A name is missing at line \(line) of the JSON."
            case .missingColon: "A colon is missing at line \(line) of the JSON."
            case .missingComma: "A comma is missing at line \(line) of the JSON."
            case .badValue: "A value is not valid at line \(line) of the JSON."
            case .badEscape: "An escape sequence is not valid at line \(line) of the JSON."
            }
        return MalformedText(description)
    }
}
