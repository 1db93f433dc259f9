import FobLinux
import FobOTP
import FobText
import FobUnicode

/// A file to import. It is parsed as text, JSON, XML or ZIP when a format first asks, and only once.
package final class ImportFile {
    /// The name that messages use for the file.
    package let name: String
    let path: Path?
    let bytes: [UInt8]

    package static let sizeLimit = 256 << 20

    package init(name: String, bytes: [UInt8], path: Path? = nil) {
        self.name = name
        self.bytes = bytes
        self.path = path
    }

    package convenience init(path: Path) throws {
        self.init(
            name: path.description, bytes: try path.open().readAll(limit: Self.sizeLimit).revealBytes(),
            path: path)
    }

    /// The contents as UTF-8, whatever their encoding, or `nil` for binary data.
    lazy var utf8: [UInt8]? = {
        if let json = jsonBeforePadding { return json }
        return TextFile.isText(Secret(bytes.prefix(4096))) ? TextFile.utf8(Secret(bytes)).revealBytes() : nil
    }()

    /// The parsed contents, or `null` if the file is not JSON.
    var json: JSON { (try? parsedJSON?.get()) ?? .null }

    var xml: XMLElement? { try? parsedXML?.get() }

    /// The first ZIP member whose name, without its folder, passes `test`.
    func zipMember(where test: (String) -> Bool) -> Archive.Member? {
        (try? parsedZIP?.get())?.first { test(Path($0.name).name) }
    }

    func zipMemberCount(under folder: String) -> Int {
        (try? parsedZIP?.get())?.count { $0.name.contains(folder) && !$0.name.hasSuffix("/") } ?? 0
    }

    /// Throws if the file starts as JSON, XML or ZIP does but cannot be parsed.
    func checkStructure() throws {
        _ = try parsedJSON?.get()
        _ = try parsedXML?.get()
        _ = try parsedZIP?.get()
    }

    /// Throws if a part of the text has become zero bytes, as a crash or an unfinished download leaves it. A format
    /// with no end marker would otherwise read a link that lacks its last parameters, which gives wrong codes.
    func checkForLostText() throws {
        guard let text = utf8 else { return }
        // A single zero is how some programs end a string.
        let hasGap = text.indices.dropFirst().contains { text[$0] == 0 && text[$0 - 1] == 0 }
        guard hasGap else { return }
        throw ImportFileError(remedy: .exportAgain) {
            "\($0) is damaged: it has zero bytes in place of some text."
        }
    }

    /// Whether the file is JSON or XML, even if damaged. Such a file contains links too, and a truncated one must
    /// not be taken for a list of links.
    var isJSONOrXML: Bool { parsedJSON != nil || parsedXML != nil }

    /// Whether JSON seems to start after a few other lines, such as a comment or the fence of a Markdown code block.
    var hasTextBeforeJSON: Bool {
        guard !isJSONOrXML else { return false }
        let lines = TextFile.lines(start).prefix(5).dropFirst().map(\.trimmed)
        return lines.contains { $0 == "{" || $0 == "[" || $0.hasPrefix("{\"") || $0.hasPrefix("[{") }
    }

    var isZIP: Bool { bytes.starts(with: "PK\u{3}\u{4}".utf8) }

    var isHTML: Bool {
        let markers = ["<!doctype html", "<!doctype netscape", "<html", "<body", "<table"]
        return start.hasPrefix("<") && markers.contains(where: start.contains)
            && !start.contains("<keepassfile")
    }

    /// Whether the file starts with random bytes, as an encrypted file without a signature does.
    var looksRandom: Bool {
        let sample = bytes.prefix(128)
        let isMostlyDistinct = 2 * Set(sample).count > sample.count
        return utf8 == nil && !isZIP && sample.count >= 30 && isMostlyDistinct
    }

    /// OTPClient 4.0 pads its JSON with zero bytes. A crash leaves them too, so the JSON before them must be whole.
    private var jsonBeforePadding: [UInt8]? {
        guard bytes.last == 0, bytes.starts(with: "{".utf8) || bytes.starts(with: "[".utf8) else {
            return nil
        }
        let json = Array(bytes.dropLast(bytes.reversed().prefix { $0 == 0 }.count))
        return (try? JSON(parsing: json)) == nil ? nil : json
    }

    /// The first 512 bytes of text after any white space, in lowercase.
    private lazy var start = String(
        decoding: (utf8 ?? []).drop(while: \.isSpaceOrControl).prefix(512), as: UTF8.self
    )
    .lowercased()

    /// The result of parsing, or `nil` if the file is not meant to be JSON.
    private lazy var parsedJSON: Result<JSON, any Error>? = {
        guard let utf8, start.hasPrefix("[") || start.hasPrefix("{") else { return nil }
        let parsed = Result { try JSON(parsing: utf8) }
        if case .success = parsed { return parsed }
        // JSON Lines has an object on each line.
        let lines = start.hasPrefix("{") ? utf8.split(separator: .lineFeed).filter { $0.count > 1 } : []
        if lines.count > 1, let objects = try? lines.map({ try JSON(parsing: Array($0)) }) {
            return .success(.array(objects))
        }
        // Notes can start with a bracket too, as in "[work]" or a Markdown link.
        let afterBrackets = start.first { !"[{".contains($0) && !$0.isWhitespace }
        let isDamagedJSON = afterBrackets == nil || afterBrackets == "\"" || start.prefix(40).contains("{\"")
        return isDamagedJSON ? parsed : nil
    }()

    /// The result of parsing, or `nil` if the file is not meant to be XML.
    private lazy var parsedXML: Result<XMLElement, any Error>? = {
        guard let utf8, start.hasPrefix("<"), !isHTML else { return nil }
        let parsed = Result { try XMLElement.parse(utf8) }
        if case .success = parsed { return parsed }
        // Notes can start with an angle bracket too, as in "<work>".
        let hasKnownStart = ["<?", "<!", "<keepassfile", "<map"].contains(where: start.hasPrefix)
        let isDamagedXML = hasKnownStart || start.contains("xmlns") || start.contains("><")
        return isDamagedXML ? parsed : nil
    }()

    private lazy var parsedZIP = isZIP ? Result { try Archive.members(ofZIP: bytes) } : nil
}
