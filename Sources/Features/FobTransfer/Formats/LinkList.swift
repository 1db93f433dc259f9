import FobOTP
import FobSupport
import FobVault

/// Links, one to a line, among any other text: what Ente, WinAuth, pass-otp and many more write.
enum LinkList: ImportFormat {
    static let names = ["uris", "otpauth-list", "google", "ente", "winauth", "pass-otp"]

    static func recognises(_ file: ImportFile) -> Bool { !links(in: file.utf8 ?? [], limit: 1).isEmpty }

    static func read(_ file: ImportFile, with reading: Reading) throws -> [Candidate] {
        let links = links(in: file.utf8 ?? [])
        try Candidate.checkCount(links.count)
        return links.flatMap { Link.candidates(in: $0, with: reading) }
    }

    static func links(in text: [UInt8], limit: Int = Account.countLimit + 1) -> [String] {
        var (links, rest) = ([String](), text[...])
        while !rest.isEmpty, links.count < limit {
            let bytes = rest.prefix { $0 != 0x0A && $0 != 0x0D }
            rest = rest.dropFirst(bytes.count + 1)
            guard bytes.contains(UInt8(ascii: ":")) else { continue }
            var line = String(decoding: bytes, as: UTF8.self).trimmed
            // A spreadsheet puts quotes around a line.
            if line.hasPrefix("\""), line.hasSuffix("\"") { line = String(line.dropFirst().dropLast()) }
            guard Link.hasKnownScheme(line) else { continue }
            links += separate(line)
        }
        return links
    }

    /// Old Ente exports have commas between links, and a careless paste has spaces.
    private static func separate(_ line: String) -> [String] {
        let bytes = Array(line.utf8)
        let gaps = bytes.indices.filter {
            [0x09, 0x20, 0x2C, 0x3B].contains(bytes[$0]) && bytes[($0 + 1)...].starts(with: "otpauth://".utf8)
        }
        return zip([-1] + gaps, gaps + [bytes.count]).map {
            String(decoding: bytes[($0 + 1)..<$1], as: UTF8.self)
        }
    }
}
