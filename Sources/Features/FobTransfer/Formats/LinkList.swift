import FobOTP
import FobSupport
import FobVault

/// Links among any other text: what Ente, WinAuth, pass-otp and many more write, and what people paste.
enum LinkList: ImportFormat {
    static let names = ["uris", "otpauth-list", "google", "ente", "winauth", "pass-otp"]

    /// JSON and XML have links in them too, and one that is cut short must not pass for a list.
    static func recognises(_ file: ImportFile) -> Bool {
        let start = String(decoding: (file.utf8 ?? []).drop { $0 <= 0x20 }.prefix(20), as: UTF8.self)
            .lowercased()
        let isStructured =
            file.isJSONOrXML && !["<otpauth", "<!doctype html", "<html"].contains(where: start.hasPrefix)
        return !isStructured && !links(in: file.utf8 ?? [], limit: 1).isEmpty
    }

    static func read(_ file: ImportFile, with reading: Reading) throws -> [Candidate] {
        let links = links(in: file.utf8 ?? [])
        try Candidate.checkCount(links.count)
        reading.checkEnd(of: file, links: links)
        // An export with a stray first line, or without its header, ends up here with its bare secrets unseen.
        let keysInLinks = links.reduce(0) { $0 + countPossibleKeys(in: Array($1.utf8)) }
        if hasLineWithoutLink(file.utf8 ?? []) || countPossibleKeys(in: file.utf8 ?? []) > keysInLinks {
            reading.warn(
                "\(file.name) holds more than links, and only its links were read. Count your accounts."
            )
        }
        return links.flatMap { Link.candidates(in: $0, with: reading) }
    }

    static func links(in text: [UInt8], limit: Int = Account.countLimit + 1) -> [String] {
        var (links, rest) = ([String](), text[...])
        while !rest.isEmpty, links.count < limit {
            let line = rest.prefix { $0 != 0x0A && $0 != 0x0D && $0 != 0x09 }
            rest = rest.dropFirst(line.count + 1)
            guard line.count > "motp:/".utf8.count else { continue }
            let starts = URIParts.linkStarts(in: line)
            links += zip(starts, starts.dropFirst() + [line.endIndex]).map {
                link(in: line[$0..<$1], after: line[..<$0].last)
            }
        }
        return links
    }

    /// Runs of letters and digits as long as the shortest usual secret.
    private static func countPossibleKeys(in text: [UInt8]) -> Int {
        var (count, length) = (0, 0)
        for byte in text {
            switch Unicode.Scalar(byte) {
            case "a"..."z", "A"..."Z", "0"..."9": length += 1
            default: length = 0
            }
            if length == 16 { count += 1 }
        }
        return count
    }

    /// Blank lines and `#` comments do not count.
    private static func hasLineWithoutLink(_ text: [UInt8]) -> Bool {
        var rest = text.drop { $0 <= 0x20 }
        while !rest.isEmpty {
            let line = rest.prefix { $0 != 0x0A && $0 != 0x0D }
            if line.first != UInt8(ascii: "#"), URIParts.linkStarts(in: line).isEmpty { return true }
            rest = rest.dropFirst(line.count).drop { $0 <= 0x20 }
        }
        return false
    }

    /// What comes before a link says how it ends: a quote, a bracket, a tag or a column's separator.
    private static func link(in text: ArraySlice<UInt8>, after opener: UInt8?) -> String {
        let closers: [Unicode.Scalar: Unicode.Scalar] = [
            "\"": "\"", "'": "'", "`": "`", "<": ">", ">": "<", ",": ",", ";": ";", "|": "|",
        ]
        let closer = opener.flatMap { closers[Unicode.Scalar($0)] }.map(UInt8.init(ascii:))
        var link = text.prefix { $0 != closer }
        while link.last.map(" ,;\"".utf8.contains) == true { link.removeLast() }
        return String(decoding: link, as: UTF8.self)
    }
}
