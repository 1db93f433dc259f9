import FobOTP
import FobVault

/// Finds the links of one-time codes among other text.
enum LinkFinder {
    static func links(in text: [UInt8], limit: Int = Account.countLimit + 1) -> [String] {
        var links: [String] = []
        var rest = text[...]
        while !rest.isEmpty, links.count < limit {
            let line = rest.prefix { $0 != 0x0A && $0 != 0x0D }
            rest = rest.dropFirst(line.count + 1)
            links += ranges(in: line).map { repaired(String(decoding: line[$0], as: UTF8.self)) }
        }
        return links
    }

    /// Where the links of one line are.
    static func ranges(in line: ArraySlice<UInt8>) -> [Range<Int>] {
        guard line.count > "motp:/".utf8.count else { return [] }
        let starts = OTPAuthComponents.linkStarts(in: line)
        return zip(starts, starts.dropFirst() + [line.endIndex]).map {
            link(in: line[$0..<$1], after: line[..<$0].last).indices
        }
    }

    /// gopass keeps a link as the value of a key called `otpauth`, with a space after the colon.
    static func repaired(_ link: String) -> String {
        link.utf8.starts(with: "otpauth: //".utf8) ? "otpauth:" + link.dropFirst("otpauth: ".count) : link
    }

    /// What comes before a link says how it ends: a quote, a bracket, a tag or a column's separator.
    private static func link(in text: ArraySlice<UInt8>, after opener: UInt8?) -> ArraySlice<UInt8> {
        let closers: [Unicode.Scalar: Unicode.Scalar] = [
            "\"": "\"", "'": "'", "`": "`", "<": ">", ">": "<", ",": ",", ";": ";", "|": "|", "*": "*",
            "(": ")",
            "[": "]",
        ]
        let closer = opener.flatMap { closers[Unicode.Scalar($0)] }.map(UInt8.init(ascii:))
        var depth = 0
        var link = text.prefix { byte in
            // A name may have brackets of its own.
            if byte == opener, "([".utf8.contains(byte) { depth += 1 }
            if byte == closer { depth -= 1 }
            return depth >= 0 && byte != 0x09
        }
        // A cell of a Markdown table ends in a space and a bar.
        if let bar = link.indices.dropFirst().first(where: {
            link[$0] == UInt8(ascii: "|") && link[$0 - 1] == 0x20
        }),
            link[..<bar].contains(UInt8(ascii: "="))
        {
            link = link[..<bar]
        }
        // In a sentence, the words after a link would become part of its issuer.
        if opener == 0x20, let last = link.split(separator: UInt8(ascii: "&")).last,
            last.starts(with: "issuer=".utf8),
            last.count(where: { $0 == 0x20 }) > 2, let space = last.firstIndex(of: 0x20)
        {
            link = link[..<space]
        }
        while link.last.map(" ,;\"".utf8.contains) == true { link.removeLast() }
        return link
    }
}
