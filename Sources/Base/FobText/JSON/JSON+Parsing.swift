extension JSON {
    package static let depthLimit = 64
    package static let valueLimit = 5_000_000

    /// Reads UTF-8 JSON. Errors give a line number, never the text, which may be secret.
    package init(parsing bytes: [UInt8]) throws(MalformedText) {
        var parser = Parser(bytes: bytes)
        self = try parser.value(depth: 1)
        guard parser.peek() == nil else { throw parser.error("more follows its end") }
    }

    package init(parsing text: String) throws(MalformedText) { try self.init(parsing: Array(text.utf8)) }
}

/// Text that breaks its grammar or passes a limit.
package struct MalformedText: Error, Equatable, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }
}

private struct Parser {
    let bytes: [UInt8]
    var position = 0
    var valueCount = 0

    func error(_ problem: String) -> MalformedText {
        guard position < bytes.count else { return MalformedText("the JSON is cut short") }
        let line = bytes[..<position].count { $0 == 0x0A } + 1
        return MalformedText("at line \(line) of the JSON, \(problem)")
    }

    /// The next byte that is not white space.
    mutating func peek() -> Unicode.Scalar? {
        while position < bytes.count {
            switch bytes[position] {
            case 0x20, 0x09, 0x0A, 0x0D: position += 1
            case let byte: return Unicode.Scalar(byte)
            }
        }
        return nil
    }

    mutating func skip(_ expected: Unicode.Scalar) -> Bool {
        guard peek() == expected else { return false }
        position += 1
        return true
    }

    mutating func value(depth: Int) throws(MalformedText) -> JSON {
        valueCount += 1
        guard depth <= JSON.depthLimit else { throw error("nesting passes the limit of \(JSON.depthLimit)") }
        guard valueCount <= JSON.valueLimit else {
            throw error("values pass the limit of \(JSON.valueLimit.withThousandsSeparators)")
        }
        if skip("\"") { return .string(try string()) }
        if skip("[") {
            var items: [JSON] = []
            while try hasMore(before: "]", isFirst: items.isEmpty) {
                items.append(try value(depth: depth + 1))
            }
            return .array(items)
        }
        guard skip("{") else { return try literal() }
        var members: [JSON.Member] = []
        while try hasMore(before: "}", isFirst: members.isEmpty) {
            guard skip("\"") else { throw error("a name is missing") }
            let key = try string()
            guard skip(":") else { throw error("a colon is missing") }
            members.append(JSON.Member(key, try value(depth: depth + 1)))
        }
        return .object(members)
    }

    /// A comma before the end is forgiven: it is what deleting the last entry by hand leaves.
    mutating func hasMore(before end: Unicode.Scalar, isFirst: Bool) throws(MalformedText) -> Bool {
        if skip(end) { return false }
        guard isFirst || skip(",") else { throw error("a comma is missing") }
        return !skip(end)
    }

    mutating func literal() throws(MalformedText) -> JSON {
        let token = bytes[position...].prefix(400).prefix {
            $0 > 0x20 && $0 != 0x2C && $0 != 0x5D && $0 != 0x7D
        }
        position += token.count
        switch String(decoding: token, as: UTF8.self) {
        case "null": return .null
        case "true": return .bool(true)
        case "false": return .bool(false)
        case let digits:
            guard token.allSatisfy("0123456789+-.eE".utf8.contains), Double(digits) != nil else {
                throw error("a value is not understood")
            }
            return .number(digits)
        }
    }

    mutating func string() throws(MalformedText) -> String {
        var text = ""
        while true {
            let start = position
            while position < bytes.count, bytes[position] != 0x22, bytes[position] != 0x5C { position += 1 }
            guard position < bytes.count else { throw error("") }
            text += String(decoding: bytes[start..<position], as: UTF8.self)
            if bytes[position] == 0x22 {
                position += 1
                return text
            }
            // Escapes are taken in runs, since a surrogate pair is two of them.
            var units: [UInt16] = []
            while position < bytes.count, bytes[position] == 0x5C { units.append(try escape()) }
            text += String(decoding: units, as: UTF16.self)
        }
    }

    mutating func escape() throws(MalformedText) -> UInt16 {
        let rest = bytes[(position + 1)...].prefix(5)
        position += 2
        switch rest.first.map(Unicode.Scalar.init) {
        case "\"", "\\", "/": return UInt16(rest[rest.startIndex])
        case "b": return 0x08
        case "t": return 0x09
        case "n": return 0x0A
        case "f": return 0x0C
        case "r": return 0x0D
        case "u":
            position += 4
            if rest.count == 5,
                let unit = UInt16(String(decoding: rest.dropFirst(), as: UTF8.self), radix: 16)
            {
                return unit
            }
            fallthrough
        default: throw error("an escape is not understood")
        }
    }
}
