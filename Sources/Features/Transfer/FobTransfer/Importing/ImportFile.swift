import FobLinux
import FobOTP
import FobText
import FobUnicode

/// A file to import, with the ways of looking at it. Each is worked out once, when a format asks.
package final class ImportFile {
    /// What messages call it.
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

    /// The contents as UTF-8, however they were saved. `nil` for binary data.
    lazy var utf8: [UInt8]? =
        TextFile.isText(Secret(bytes.prefix(4096))) ? TextFile.utf8(Secret(bytes)).revealBytes() : nil

    /// `null` unless the file is JSON.
    var json: JSON { (try? parsedJSON?.get()) ?? .null }

    var xml: XMLElement? { try? parsedXML?.get() }

    /// The first ZIP member whose name, without its folder, passes `test`.
    func zipMember(where test: (String) -> Bool) -> Archive.Member? {
        (try? parsedZIP?.get())?.first { test(Path($0.name).name) }
    }

    func zipMemberCount(under folder: String) -> Int {
        (try? parsedZIP?.get())?.count { $0.name.contains(folder) && !$0.name.hasSuffix("/") } ?? 0
    }

    /// Throws if the file starts as JSON, XML or ZIP does but does not go on so.
    func checkStructure() throws {
        _ = try (parsedJSON?.get(), parsedXML?.get(), parsedZIP?.get())
    }

    /// Whether it is JSON or XML, whole or not. It has links in it too, and one that is cut short must not pass for a list.
    var isJSONOrXML: Bool { parsedJSON != nil || parsedXML != nil }

    var isZIP: Bool { bytes.starts(with: "PK\u{3}\u{4}".utf8) }

    var isHTML: Bool {
        start.hasPrefix("<")
            && ["<!doctype html", "<!doctype netscape", "<html", "<body", "<table"].contains(
                where: start.contains)
            && !start.contains("<keepassfile")
    }

    /// Whether it is random bytes from its first on, as some encrypted files are.
    var looksRandom: Bool {
        let start = bytes.prefix(128)
        return utf8 == nil && !isZIP && start.count >= 30 && 2 * Set(start).count > start.count
    }

    private lazy var start = String(decoding: (utf8 ?? []).drop { $0 <= 0x20 }.prefix(512), as: UTF8.self)
        .lowercased()

    private lazy var parsedJSON: Result<JSON, any Error>? = {
        guard let utf8, start.hasPrefix("[") || start.hasPrefix("{") else { return nil }
        let parsed = Result { try JSON(parsing: utf8) }
        if case .success = parsed { return parsed }
        // JSON Lines has an object on each line.
        let lines = start.hasPrefix("{") ? utf8.split(separator: 0x0A).filter { $0.count > 1 } : []
        if lines.count > 1, let objects = try? lines.map({ try JSON(parsing: Array($0)) }) {
            return .success(.array(objects))
        }
        // Notes can start with a bracket too, as in "[work]" or a Markdown link.
        let next = start.first { !"[{".contains($0) && !$0.isWhitespace }
        return next == nil || next == "\"" || start.prefix(40).contains("{\"") ? parsed : nil
    }()

    private lazy var parsedXML: Result<XMLElement, any Error>? = {
        guard let utf8, start.hasPrefix("<"), !isHTML else { return nil }
        let parsed = Result { try XMLElement.parse(utf8) }
        if case .success = parsed { return parsed }
        // Notes can start with one too, as in "<work>".
        let isDeclared =
            ["<?", "<!", "<keepassfile", "<map"].contains(where: start.hasPrefix) || start.contains("xmlns")
        return isDeclared || start.contains("><") ? parsed : nil
    }()

    private lazy var parsedZIP = isZIP ? Result { try Archive.members(ofZIP: bytes) } : nil
}
