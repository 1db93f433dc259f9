import FobImages
import FobOTP
import FobText
import FobUnicode

/// A page to print, such as Aegis's or Fob's own, or any other page with links, tables or images of QR codes.
enum WebPage: ImportFormat {
    static let names = ["html"]
    static let title = "Web page"
    static let isFallback = true

    static func recognizes(_ file: ImportFile) -> Bool { file.isHTML }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        try file.checkForLostText()
        let page = HTMLPage(file.utf8 ?? [])
        if let body = page.body, FobSheet.recognizes(body) {
            return try FobSheet.entries(in: body, with: context)
        }

        try ParsedEntry.checkCount(page.imageURLs.count)
        var linksByImage: [String: [String]] = [:]
        for url in page.imageURLs where linksByImage[url] == nil {
            linksByImage[url] = links(inImageAt: url, with: context)
        }
        context.summary.countNotImported(linksByImage.values.count(where: \.isEmpty), .picture)
        // The lines of a table have tabs between their cells.
        let remarks = TextFile.lines(page.text).filter { !$0.contains("\t") && NoteLine($0).secret == nil }
        let tables = page.body?.descendants { $0.name == "table" } ?? []
        var entries = try tables.flatMap { table in
            try Self.entries(in: table, linksByImage: linksByImage, remarks: remarks, with: context)
        }

        var knownSecrets = Set(entries.flatMap(\.base32Secrets))
        let links = page.imageURLs.flatMap { linksByImage[$0] ?? [] } + page.links
        try ParsedEntry.checkCount(links.count)
        for entry in links.flatMap({ OTPLink.entries(in: $0, with: context) }) {
            if let secret = entry.generator?.secret, !knownSecrets.insert(secret).inserted { continue }
            entries.append(entry)
        }

        // A page's other lines are headings and labels, so only those that could be backup codes count as a loss.
        // That is why the count that `TextNotes` makes is discarded.
        let backupCodeCount = remarks.count {
            NoteParagraph.Line(number: 0, text: $0, hasLink: false).mayHaveBackupCode
        }
        context.summary.countNotImported(backupCodeCount, .otherLine)
        let summary = context.summary
        defer { context.summary = summary }
        return try TextNotes.entries(in: Array(page.text.utf8), besides: entries, with: context)
    }

    /// Scans the QR codes of an image that is embedded as a `data:` URL.
    private static func links(inImageAt url: String, with context: ImportContext) -> [String] {
        let data = url.drop { $0 != "," }.dropFirst()
        guard let bytes = Base64.decode(String(data)), ImageFormat(of: bytes) != nil,
            let texts = try? context.tools.scan(bytes)
        else { return [] }
        return texts.filter(OTPLink.hasKnownScheme)
    }

    private static func entries(
        in table: XMLElement, linksByImage: [String: [String]], remarks: [String], with context: ImportContext
    ) throws -> [ParsedEntry] {
        let rowElements = table.all("tr") + table.children.flatMap { $0.all("tr") }
        let rows = rowElements.map { row in
            let imageURLs = row.descendants { $0.name == "img" }.map { $0.attributes["src"] ?? "" }
            return (
                cells: row.children.map(\.allText),
                link: imageURLs.compactMap { linksByImage[$0]?.first }.first
            )
        }
        guard
            let headerIndex = rows.prefix(30).firstIndex(where: {
                TableColumns(header: $0.cells).score != nil
            })
        else { return [] }
        let header = rows[headerIndex].cells
        let columns = TableColumns(header: header)
        let accountRows = rows[(headerIndex + 1)...].filter { columns.mayHaveSecret($0.cells) }
        try ParsedEntry.checkCount(accountRows.count)

        // Aegis's page has no column for the period, so a row whose QR code cannot be read could give wrong codes.
        let hasQRColumn = header.contains { FieldName.normalize($0).hasPrefix("qr") }
        let unscannedRows = hasQRColumn ? accountRows.filter { $0.link == nil } : []
        let unscannedSecrets = Set(unscannedRows.flatMap(\.cells).compactMap { try? Secret(base32: $0) })
        let entries = columns.entries(
            in: accountRows.map(\.cells), links: accountRows.map(\.link), remarks: remarks, with: context)
        return entries.map { entry in
            entry.checked { generator in
                guard generator.kind == .totp, unscannedSecrets.contains(generator.secret) else { return }
                throw SkipReason.damaged("Its period is only in its QR code, which cannot be read.")
            }
        }
    }
}
