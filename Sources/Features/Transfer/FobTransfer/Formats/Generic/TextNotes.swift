import FobOTP
import FobText

/// Plain text with links or lines of `site: SECRET` in it, as Ente, WinAuth and other apps write and as people type.
enum TextNotes: ImportFormat {
    static let names = ["uris", "otpauth-list", "notes", "google", "ente", "winauth", "pass-otp"]
    static let title = "Links or notes"

    private static let lineLimit = 200_000

    static func recognizes(_ file: ImportFile) -> Bool {
        guard let text = file.utf8, !file.isJSONOrXML else { return false }
        if !LinkFinder.links(in: text, limit: 1).isEmpty { return true }
        // Every other line can be empty, and those do not count toward the limit.
        return lines(in: text).prefix(2 * lineLimit).contains { line in
            guard let secret = NoteLine(String(decoding: line.bytes, as: UTF8.self)).secret else {
                return false
            }
            return SecretHeuristics.looksLikeSecret(secret) || SecretHeuristics.hasUsualLength(secret)
        }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        try file.checkForLostText()
        let text = file.utf8 ?? []
        let links = LinkFinder.links(in: text)
        try ParsedEntry.checkCount(links.count)
        context.warnIfTruncated(file, links: links)
        let linkEntries = links.flatMap { OTPLink.entries(in: $0, with: context) }
        let entries = try entries(in: text, besides: linkEntries, with: context)
        // The secrets of such a file are skipped line by line, which alone would not tell the user what is wrong.
        if entries.count > linkEntries.count, file.hasTextBeforeJSON {
            context.warn(ImportFileError.textBeforeJSON.message(forFile: file.name))
        }
        return entries
    }

    /// Returns `known`, followed by an entry for each other secret in the text.
    static func entries(in text: [UInt8], besides known: [ParsedEntry], with context: ImportContext) throws
        -> [ParsedEntry]
    {
        let paragraphs = try paragraphs(in: text)
        guard !paragraphs.isEmpty else { return known }
        let knownSecrets = Set(known.flatMap(\.base32Secrets) + known.compactMap(\.generator?.secret))
        // A remark in a paragraph of its own, such as "All have 8 digits", may be about any account.
        let remarks = paragraphs.filter { $0.secretLines.isEmpty }.flatMap(\.lines)
        context.summary.countNotImported(remarks)
        let hints = ParameterHints(in: remarks.map(\.text))
        var entries = known
        var lineAbove: NoteParagraph.Line?
        for paragraph in paragraphs {
            for entry in paragraph.entries(beneath: lineAbove, hints: hints, with: context) {
                if knownSecrets.isDisjoint(with: entry.base32Secrets) {
                    entries.append(entry)
                } else if !entry.backupCodes.isEmpty {
                    context.summary.countNotImported(1, .otherField)
                    context.summary.hasUnreadBackupCodes = true
                }
            }
            lineAbove = paragraph.lines.last(where: \.isLabeled) ?? lineAbove
            try ParsedEntry.checkCount(entries.count)
        }
        return entries
    }

    /// The lines and their numbers. A run of empty lines is returned as one line.
    private static func lines(in text: [UInt8]) -> some Sequence<(number: Int, bytes: ArraySlice<UInt8>)> {
        var rest = text[...]
        var number = 1
        return AnyIterator {
            guard !rest.isEmpty else { return nil }
            let line = rest.prefix { !$0.isLineBreak }
            rest = rest.dropFirst(line.count)
            let endsInCRLF = rest.starts(with: [.carriageReturn, .lineFeed])
            let breaks = line.isEmpty ? rest.prefix(while: \.isLineBreak) : rest.prefix(endsInCRLF ? 2 : 1)
            rest = rest.dropFirst(breaks.count)
            defer { number += max(breaks.count { $0 == .lineFeed }, breaks.count { $0 == .carriageReturn }) }
            return (number, line)
        }
    }

    /// The paragraphs of the text, without its links.
    private static func paragraphs(in text: [UInt8]) throws -> [NoteParagraph] {
        var paragraphs: [NoteParagraph] = []
        var current = NoteParagraph()
        func endParagraph() {
            if !current.lines.isEmpty { paragraphs.append(current) }
            current = NoteParagraph()
        }
        var lineCount = 0
        for (number, bytes) in lines(in: text) {
            if bytes.allSatisfy(\.isSpaceOrControl) {
                endParagraph()
                continue
            }
            lineCount += 1
            guard lineCount <= lineLimit else {
                throw ImportFileError.overLimit {
                    "\($0) has too many lines. The limit is \(lineLimit.withThousandsSeparators)."
                }
            }
            let linkRanges = LinkFinder.ranges(in: bytes)
            let text = replacingWithTabs(linkRanges, in: bytes).trimmed
            guard !text.isEmpty else { continue }
            let line = NoteParagraph.Line(number: number, text: text, hasLink: !linkRanges.isEmpty)
            if line.startsAccount { endParagraph() }
            // The other words on a link's line are only its label, unless they include a secret or a backup code.
            if !line.hasLink || line.parsed.secret != nil || line.mayHaveBackupCode {
                current.lines.append(line)
            }
        }
        endParagraph()
        return paragraphs
    }

    private static func replacingWithTabs(_ ranges: [Range<Int>], in line: ArraySlice<UInt8>) -> String {
        var bytes = Array(line)
        for range in ranges.reversed() {
            bytes.replaceSubrange(
                (range.lowerBound - line.startIndex)..<(range.upperBound - line.startIndex), with: [.tab])
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}
