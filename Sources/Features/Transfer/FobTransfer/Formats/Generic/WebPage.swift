import FobImages
import FobOTP
import FobText
import FobUnicode

/// A page to print, such as Aegis's or Fob's own, or any other page with links, tables or pictures of QR codes.
enum WebPage: ImportFormat {
    static let names = ["html"]
    static let title = "Web page"
    static let isFallback = true

    static func recognizes(_ file: ImportFile) -> Bool { file.isHTML }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let page = HTMLPage(file.utf8 ?? [])
        if let sections = page.body?.all("section"), page.body?["h1"]?.allText == "Fob accounts" {
            try ParsedEntry.checkCount(sections.count)
            return sections.map(account)
        }
        let pictures = page.pictures
        try ParsedEntry.checkCount(pictures.count)
        let linksByPicture = Dictionary(pictures.map { ($0, Self.links(inPicture: $0, with: context)) }) {
            first, _ in first
        }
        let outsideTables = TextFile.lines(page.text).filter {
            !$0.contains("\t") && NoteLine($0).secret == nil
        }
        var candidates = try (page.body?.descendants { $0.name == "table" } ?? []).flatMap { table in
            try accounts(in: table, linksByPicture: linksByPicture, remarks: outsideTables, with: context)
        }
        var secrets = Set(candidates.flatMap(\.rawSecrets).compactMap { try? Secret(base32: $0) })
        let links = pictures.flatMap { linksByPicture[$0] ?? [] } + page.links
        try ParsedEntry.checkCount(links.count)
        for candidate in links.flatMap({ OTPLink.entries(in: $0, with: context) })
        where candidate.generator.map({ secrets.insert($0.secret).inserted }) ?? true {
            candidates.append(candidate)
        }
        // A page's other lines are its headings and labels, and no loss, unless they could be backup codes.
        let withCodes = outsideTables.count {
            NoteParagraph.Line(number: 0, text: $0, hasLink: false).hasLongNumber
        }
        context.summary.countNotImported(withCodes, "other line")
        let remarks = context.summary
        defer { context.summary = remarks }
        return try TextNotes.entries(in: Array(page.text.utf8), besides: candidates, with: context)
    }

    private static func links(inPicture address: String, with context: ImportContext) -> [String] {
        let bytes = Base64.decode(String(address.drop { $0 != "," }.dropFirst())) ?? []
        return ImageFormat(of: bytes) == nil
            ? [] : ((try? context.tools.scan(bytes)) ?? []).filter(OTPLink.hasKnownScheme)
    }

    private static func accounts(
        in table: XMLElement, linksByPicture: [String: [String]], remarks: [String],
        with context: ImportContext
    ) throws -> [ParsedEntry] {
        let rows = (table.all("tr") + table.children.flatMap { $0.all("tr") }).map { row in
            let pictures = row.descendants { $0.name == "img" }.map { $0.attributes["src"] ?? "" }
            return (
                cells: row.children.map(\.allText),
                link: pictures.compactMap { linksByPicture[$0]?.first }.first
            )
        }
        guard let start = rows.prefix(30).firstIndex(where: { TableColumns(header: $0.cells).score != nil })
        else {
            return []
        }
        let columns = TableColumns(header: rows[start].cells)
        let wanted = rows[(start + 1)...].filter { columns.mayHaveCode($0.cells) }
        try ParsedEntry.checkCount(wanted.count)
        let hasCodes = rows[start].cells.contains { FieldName.normalize($0).hasPrefix("qr") }
        let unread = Set(
            wanted.filter { hasCodes && $0.link == nil }.flatMap(\.cells).compactMap {
                try? Secret(base32: $0)
            })
        return columns.entries(
            in: wanted.map(\.cells), links: wanted.map(\.link), remarks: remarks, with: context
        ).map {
            candidate in
            candidate.checked {
                guard $0.kind == .totp, unread.contains($0.secret) else { return }
                throw SkipReason.damaged("Its period is only in its QR code, which cannot be read.")
            }
        }
    }

    /// One account of Fob's own sheet: its issuer, its name, its key, a summary, its tags and its note.
    private static func account(in section: XMLElement) -> ParsedEntry {
        let paragraphs = section["div"]?.all("p") ?? []
        let keyIndex = paragraphs.firstIndex { $0["code"] != nil } ?? paragraphs.endIndex
        let rest = paragraphs[keyIndex...].map(\.allText)
        let issuer = section["div"]?["h2"]?.allText ?? ""
        let name = paragraphs[..<keyIndex].first?.allText ?? ""
        let summary = /(\w+), (\w+), (\d+) digits, (?:every (\d+) s|counter (\d+))(?:, PIN (.*))?/
        guard rest.count >= 2, let match = rest[1].wholeMatch(of: summary) else {
            return ParsedEntry(
                skipping: issuer, name: name,
                because: .damaged("Its key or the line beneath that has been changed."))
        }
        let extras = paragraphs[keyIndex...].dropFirst(2).filter { $0["bdi"] != nil }
        let tags = extras.first.flatMap {
            $0.all("bdi").allSatisfy { $0.text.hasPrefix("#") } && !$0.allText.contains("\n") ? $0 : nil
        }
        return ParsedEntry(issuer: issuer, name: name) {
            try Generator(
                type: String(match.1), secret: Generator.Kind(name: String(match.1)).secret(from: rest[0]),
                algorithm: String(match.2),
                digits: String(match.3), period: String(match.4 ?? ""), counter: String(match.5 ?? ""),
                pin: String(match.6 ?? ""))
        }.with(
            note: extras.first { $0 !== tags }?.allText ?? "",
            tags: tags?.all("bdi").map { String($0.text.dropFirst()) } ?? [])
    }
}
