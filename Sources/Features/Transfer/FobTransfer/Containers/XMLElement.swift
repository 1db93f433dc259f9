internal import CFobExpat
import FobText

/// An XML element, read by expat. A document with declarations of its own, and so perhaps entities, is refused. An outside DTD is never fetched.
final class XMLElement {
    let name: String
    let attributes: [String: String]
    fileprivate(set) var children: [XMLElement] = []
    var text = ""
    /// The text of the element and of all in it, in order. Only ``parse(_:keepingAllText:)`` can fill it.
    fileprivate(set) var allText = ""

    fileprivate init(name: String, attributes: [String: String]) {
        self.name = name
        self.attributes = attributes
    }

    subscript(name: String) -> XMLElement? { children.first { $0.name == name } }

    func all(_ name: String) -> [XMLElement] { children.filter { $0.name == name } }

    /// Every element beneath this one that passes `test`, in document order.
    func descendants(where test: (XMLElement) -> Bool) -> [XMLElement] {
        children.flatMap { (test($0) ? [$0] : []) + $0.descendants(where: test) }
    }

    /// Its name without a namespace's prefix.
    var localName: Substring { name.split(separator: ":").last ?? "" }

    func first(_ localName: Substring) -> XMLElement? { children.first { $0.localName == localName } }

    /// Its attributes and children as members, for what reads JSON.
    var json: JSON {
        guard !attributes.isEmpty || !children.isEmpty else { return .string(text) }
        let ofAttributes = attributes.sorted { $0.key < $1.key }.map { JSON.Member($0, .string($1)) }
        let ofText =
            text.nonBlank.map { [JSON.Member(children.isEmpty ? String(localName) : "value", .string($0))] }
            ?? []
        return .object(ofAttributes + ofText + children.map { JSON.Member(String($0.localName), $0.json) })
    }

    /// Reads UTF-8, whatever the document says that it is in: editors change one and not the other.
    static func parse(_ bytes: [UInt8], keepingAllText: Bool = false) throws(MalformedText) -> XMLElement {
        guard let parser = XML_ParserCreate("UTF-8") else { throw MalformedText("memory is short") }
        defer { XML_ParserFree(parser) }
        let builder = XMLTreeBuilder(parser: parser)
        builder.keepsAllText = keepingAllText
        XML_SetUserData(parser, Unmanaged.passUnretained(builder).toOpaque())
        XML_SetElementHandler(
            parser, { XMLTreeBuilder.from($0)?.start($1, attributes: $2) },
            { data, _ in XMLTreeBuilder.from(data)?.end() })
        XML_SetCharacterDataHandler(parser) { data, start, count in
            let bytes = UnsafeRawBufferPointer(start: start, count: Int(count))
            XMLTreeBuilder.from(data)?.add(String(decoding: bytes, as: UTF8.self))
        }
        XML_SetStartDoctypeDeclHandler(parser) { data, _, _, _, hasDeclarations in
            if hasDeclarations != 0 {
                XMLTreeBuilder.from(data)?.refuse(
                    "the XML declares entities or the like, which no export needs")
            }
        }
        let status = bytes.drop { $0 <= 0x20 }.withUnsafeBytes {
            XML_Parse(parser, $0.bindMemory(to: CChar.self).baseAddress, Int32(clamping: $0.count), 1)
        }
        if status == XML_STATUS_OK, let root = builder.root { return root }
        let code = XML_GetErrorCode(parser)
        let isCutShort = [XML_ERROR_NO_ELEMENTS, XML_ERROR_UNCLOSED_TOKEN, XML_ERROR_PARTIAL_CHAR].contains(
            code)
        throw MalformedText(
            builder.refusal
                ?? (isCutShort
                    ? "the XML is cut short"
                    : "the XML is broken at line \(fob_xml_line_number(parser))"))
    }
}

private final class XMLTreeBuilder {
    let parser: XML_Parser
    var root: XMLElement?
    var open: [XMLElement] = []
    var count = 0
    var refusal: String?
    var keepsAllText = false

    init(parser: XML_Parser) { self.parser = parser }

    static func from(_ data: UnsafeMutableRawPointer?) -> XMLTreeBuilder? {
        data.map { Unmanaged<XMLTreeBuilder>.fromOpaque($0).takeUnretainedValue() }
    }

    func start(_ name: UnsafePointer<CChar>?, attributes list: UnsafeMutablePointer<UnsafePointer<CChar>?>?) {
        count += 1
        guard open.count < JSON.depthLimit else {
            return refuse("the XML's nesting passes the limit of \(JSON.depthLimit)")
        }
        guard count <= JSON.valueLimit else {
            return refuse("the XML's elements pass the limit of \(JSON.valueLimit.withThousandsSeparators)")
        }
        var (attributes, index): ([String: String], Int) = ([:], 0)
        while let key = list?[index], let value = list?[index + 1] {
            attributes[String(cString: key)] = String(cString: value)
            index += 2
        }
        let element = XMLElement(name: name.map { String(cString: $0) } ?? "", attributes: attributes)
        open.last?.children.append(element)
        open.append(element)
    }

    func add(_ text: String) {
        open.last?.text += text
        if keepsAllText { open.last?.allText += text }
    }

    func end() {
        root = open.popLast()
        if keepsAllText, let root { open.last?.allText += root.allText }
    }

    func refuse(_ reason: String) {
        refusal = reason
        XML_StopParser(parser, 0)
    }
}
