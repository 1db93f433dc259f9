import FobOTP
import FobSupport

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

    /// Throws if the file starts as JSON, XML or ZIP does but does not go on so.
    func checkStructure() throws {
        _ = try (parsedJSON?.get(), parsedXML?.get(), parsedZIP?.get())
    }

    var isJSONOrXML: Bool { text(startingWith: "{[<") != nil }

    var isZIP: Bool { bytes.starts(with: "PK\u{3}\u{4}".utf8) }

    private lazy var parsedJSON = text(startingWith: "{[").map { text in Result { try JSON(parsing: text) } }
    private lazy var parsedXML = text(startingWith: "<").map { text in Result { try XMLElement.parse(text) } }
    private lazy var parsedZIP = isZIP ? Result { try Archive.members(ofZIP: bytes) } : nil

    private func text(startingWith characters: String) -> [UInt8]? {
        utf8?.first { $0 > 0x20 }.map(characters.utf8.contains) == true ? utf8 : nil
    }
}
