/// A web page, as far as it can be read without a browser.
struct HTMLPage {
    /// The page as a tree, or `nil` if it is not XML even with its void elements closed. The pages that apps write are.
    private(set) var body: XMLElement?
    /// The `data:` URLs of the images that are embedded in the page.
    private(set) var imageURLs: [String] = []
    /// The otpauth links in the page's tags and text.
    private(set) var links: [String] = []
    /// The visible text, with a line for each block and a tab between table cells.
    private(set) var text = ""

    private static let entities = [
        "&lt;": "<", "&gt;": ">", "&quot;": "\"", "&#39;": "'", "&nbsp;": " ", "&#38;": "&",
    ]

    init(_ bytes: [UInt8]) {
        var xml = Array("<body>".utf8)
        var isInHiddenElement = false
        // Each piece is a tag and the text that follows it.
        for piece in bytes.split(separator: UInt8(ascii: "<")) {
            let tag = Tag(piece.prefix { $0 != UInt8(ascii: ">") })
            let isTagComplete = tag.bytes.count < piece.count
            if tag.hidesContent {
                isInHiddenElement = !tag.isEndTag
            } else if isTagComplete, !isInHiddenElement, !tag.isOutsideBody {
                xml += tag.xml
            }
            collectURLs(in: tag)
            guard !isInHiddenElement else { continue }

            let content = String(decoding: piece.dropFirst(tag.bytes.count + 1), as: UTF8.self)
            let hasEntities = content.utf8.contains(UInt8(ascii: "&"))
            // XML does not have this one entity of HTML's.
            xml += (hasEntities ? content.replacing("&nbsp;", with: " ") : content).utf8
            text += tag.textSeparator + (hasEntities ? Self.unescaped(content) : content)
        }
        links += LinkFinder.links(in: Array(text.utf8))
        body = try? XMLElement.parse(xml + "</body>".utf8, keepingAllText: true)
    }

    private mutating func collectURLs(in tag: Tag) {
        guard tag.name == "img" else {
            links += LinkFinder.links(in: Array(tag.bytes))
            return
        }
        let values = tag.bytes.split { $0 == .quotationMark || $0 == UInt8(ascii: "'") }
        for url in values where url.starts(with: "data:image/".utf8) {
            // An XML parser turns an attribute's line breaks into spaces, and this URL must equal the one in `body`.
            let normalized: [UInt8] = url.filter { $0 != .carriageReturn }.map {
                $0 == .lineFeed ? .space : $0
            }
            imageURLs.append(String(decoding: normalized, as: UTF8.self))
        }
    }

    private static func unescaped(_ text: String) -> String {
        entities.reduce(text) { $0.replacing($1.key, with: $1.value) }.replacing("&amp;", with: "&")
    }
}

/// A start tag or an end tag of HTML.
private struct Tag {
    /// The bytes between the angle brackets.
    let bytes: ArraySlice<UInt8>
    let isEndTag: Bool
    /// The element's name, in lowercase.
    let name: String

    private static let voidElements: Set = ["img", "br", "hr", "meta", "link", "input", "col"]
    private static let blockElements: Set = [
        "p", "div", "br", "tr", "li", "h1", "h2", "h3", "h4", "section", "pre",
    ]
    private static let slash = UInt8(ascii: "/")

    init(_ bytes: ArraySlice<UInt8>) {
        self.bytes = bytes
        isEndTag = bytes.first == Self.slash
        let nameBytes = bytes.dropFirst(isEndTag ? 1 : 0).prefix { !$0.isSpaceOrControl && $0 != Self.slash }
        name = String(decoding: nameBytes.prefix(20), as: UTF8.self).lowercased()
    }

    /// Whether this is a declaration, a comment, or one of the elements that surround the content.
    var isOutsideBody: Bool { name == "html" || name == "body" || name.hasPrefix("!") || name.hasPrefix("?") }

    var hidesContent: Bool { name == "style" || name == "script" || name == "title" }

    /// The tag as XML, in which a void element must be closed.
    var xml: [UInt8] {
        let needsClosing = Self.voidElements.contains(name) && bytes.last != Self.slash
        return Array("<".utf8) + bytes + (needsClosing ? "/>" : ">").utf8
    }

    /// What the tag adds to the page's visible text.
    var textSeparator: String {
        if Self.blockElements.contains(name) { return "\n" }
        let startsCell = (name == "td" || name == "th") && !isEndTag
        return startsCell ? "\t" : ""
    }
}
