import FobOTP
import FobVault

/// Finds otpauth links and their relatives in other text.
enum LinkFinder {
    /// The character that ends a link, by the character that comes just before it.
    private static let closingMarks: [Unicode.Scalar: Unicode.Scalar] = [
        "\"": "\"", "'": "'", "`": "`", "<": ">", ">": "<", ",": ",", ";": ";", "|": "|", "*": "*", "(": ")",
        "[": "]",
    ]

    static func links(in text: [UInt8], limit: Int = Account.countLimit + 1) -> [String] {
        var links: [String] = []
        var rest = text[...]
        while !rest.isEmpty, links.count < limit {
            let line = rest.prefix { !$0.isLineBreak }
            rest = rest.dropFirst(line.count + 1)
            links += ranges(in: line).map { removingGopassSpace(String(decoding: line[$0], as: UTF8.self)) }
        }
        return links
    }

    /// The ranges of the links in one line.
    static func ranges(in line: ArraySlice<UInt8>) -> [Range<Int>] {
        guard line.count > "motp:/".utf8.count else { return [] }
        let starts = OTPAuthComponents.linkStarts(in: line)
        let ends = starts.dropFirst() + [line.endIndex]
        return zip(starts, ends).map { start, end in
            link(atStartOf: line[start..<end], after: line[..<start].last).indices
        }
    }

    /// gopass stores a link as the value of a YAML key called `otpauth`, which puts a space after the colon.
    static func removingGopassSpace(_ link: String) -> String {
        link.utf8.starts(with: "otpauth: //".utf8) ? "otpauth:" + link.dropFirst("otpauth: ".count) : link
    }

    /// Finds the end of a link from the byte before it: a quotation mark, a bracket, a tag or a column separator.
    private static func link(atStartOf text: ArraySlice<UInt8>, after opener: UInt8?) -> ArraySlice<UInt8> {
        let closer = opener.flatMap { closingMarks[Unicode.Scalar($0)] }.map(UInt8.init(ascii:))
        var depth = 0
        var link = text.prefix { byte in
            // An account's name may have brackets of its own.
            if byte == opener, "([".utf8.contains(byte) { depth += 1 }
            if byte == closer { depth -= 1 }
            return depth >= 0 && byte != .tab
        }
        // A cell of a Markdown table ends in a space and a vertical bar.
        let cellEnd = link.indices.dropFirst().first {
            link[$0] == UInt8(ascii: "|") && link[$0 - 1] == .space
        }
        if let cellEnd, link[..<cellEnd].contains(UInt8(ascii: "=")) { link = link[..<cellEnd] }
        // In a sentence, the words after a link would become part of its issuer.
        if opener == .space, let lastParameter = link.split(separator: UInt8(ascii: "&")).last,
            lastParameter.starts(with: "issuer=".utf8), lastParameter.count(where: { $0 == .space }) > 2,
            let firstSpace = lastParameter.firstIndex(of: .space)
        {
            link = link[..<firstSpace]
        }
        while let last = link.last, " ,;\"".utf8.contains(last) { link.removeLast() }
        return link
    }
}
