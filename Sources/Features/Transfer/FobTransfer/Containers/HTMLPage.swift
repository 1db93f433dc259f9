/// A web page, as far as it can be read without a browser.
struct HTMLPage {
    /// `nil` unless it is XML once its empty elements are closed, as the pages that apps write are.
    private(set) var body: XMLElement?
    /// The addresses of the pictures that it holds itself.
    private(set) var pictures: [String] = []
    private(set) var links: [String] = []
    /// What it shows, with a line for each block and a tab between cells.
    private(set) var text = ""

    private static let emptyElements: Set = ["img", "br", "hr", "meta", "link", "input", "col"]
    private static let blocks: Set = ["p", "div", "br", "tr", "li", "h1", "h2", "h3", "h4", "section", "pre"]
    private static let entities = [
        "&lt;": "<", "&gt;": ">", "&quot;": "\"", "&#39;": "'", "&nbsp;": " ", "&#38;": "&",
    ]

    init(_ bytes: [UInt8]) {
        var closed = Array("<body>".utf8)
        var isHidden = false
        for piece in bytes.split(separator: UInt8(ascii: "<")) {
            let tag = piece.prefix { $0 != UInt8(ascii: ">") }
            let content = piece.dropFirst(tag.count + 1)
            let isEnd = tag.first == UInt8(ascii: "/")
            let name = String(
                decoding: tag.dropFirst(isEnd ? 1 : 0).prefix { $0 > 0x20 && $0 != UInt8(ascii: "/") }.prefix(
                    20), as: UTF8.self
            ).lowercased()
            let isFrame = ["html", "body"].contains(name) || name.hasPrefix("!") || name.hasPrefix("?")
            let isUnseen = ["style", "script", "title"].contains(name)
            if isUnseen { isHidden = !isEnd }
            if !isFrame, !isUnseen, !isHidden, tag.count < piece.count {
                let needsEnd = Self.emptyElements.contains(name) && tag.last != UInt8(ascii: "/")
                closed += [UInt8(ascii: "<")] + tag + (needsEnd ? "/>" : ">").utf8
            }
            note(tag: tag, named: name)
            guard !isHidden else { continue }
            let shown = String(decoding: content, as: UTF8.self)
            closed +=
                (shown.utf8.contains(UInt8(ascii: "&")) ? shown.replacing("&nbsp;", with: " ") : shown).utf8
            text +=
                (Self.blocks.contains(name) ? "\n" : ["td", "th"].contains(name) && !isEnd ? "\t" : "")
                + Self.unescaped(shown)
        }
        links += LinkFinder.links(in: Array(text.utf8))
        body = try? XMLElement.parse(closed + "</body>".utf8, keepingAllText: true)
    }

    private mutating func note(tag: ArraySlice<UInt8>, named name: String) {
        guard name == "img" else { return links += LinkFinder.links(in: Array(tag)) }
        let values = tag.split { $0 == UInt8(ascii: "\"") || $0 == UInt8(ascii: "'") }
        // An XML parser makes spaces of the line breaks in an attribute, and these must match its.
        pictures += values.filter { $0.starts(with: "data:image/".utf8) }.map {
            String(decoding: $0.filter { $0 != 0x0D }.map { $0 == 0x0A ? 0x20 : $0 }, as: UTF8.self)
        }
    }

    private static func unescaped(_ text: String) -> String {
        guard text.utf8.contains(UInt8(ascii: "&")) else { return text }
        return entities.reduce(text) { $0.replacing($1.key, with: $1.value) }.replacing("&amp;", with: "&")
    }
}
