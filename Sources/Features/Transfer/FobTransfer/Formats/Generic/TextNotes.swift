import FobOTP
import FobText

/// Links and lines of `site: SECRET` among any other text: what Ente, WinAuth and many more write, and what people keep.
enum TextNotes: ImportFormat {
    static let names = ["uris", "otpauth-list", "notes", "google", "ente", "winauth", "pass-otp"]
    static let title = "Links or notes"

    static func recognizes(_ file: ImportFile) -> Bool {
        guard let text = file.utf8, !file.isJSONOrXML else { return false }
        return !LinkFinder.links(in: text, limit: 1).isEmpty
            || lines(in: text).lazy.map(\.bytes).prefix(400_000).contains {
                noteLine($0).secret.map {
                    SecretHeuristics.looksLikeSecret($0) || SecretHeuristics.hasUsualLength($0)
                }
                    == true
            }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let links = LinkFinder.links(in: file.utf8 ?? [])
        try ParsedEntry.checkCount(links.count)
        context.warnIfTruncated(file, links: links)
        return try entries(
            in: file.utf8 ?? [], besides: links.flatMap { OTPLink.entries(in: $0, with: context) },
            with: context)
    }

    /// `known`, and the accounts of the bare secrets in the text.
    static func entries(in text: [UInt8], besides known: [ParsedEntry], with context: ImportContext) throws
        -> [ParsedEntry]
    {
        let paragraphs = try paragraphs(in: text)
        guard !paragraphs.isEmpty else { return known }
        let secrets = Set(
            known.flatMap(\.rawSecrets).compactMap { try? Secret(base32: $0) }
                + known.compactMap(\.generator?.secret))
        // A remark on its own, such as "All have 8 digits", may be about any of them.
        let remarks = paragraphs.filter { $0.secretLines.isEmpty }.flatMap(\.lines)
        context.summary.countNotImported(remarks.count { !$0.isHeading }, "other line")
        let hints = ParameterHints(in: remarks.map(\.text))
        var candidates = known
        for paragraph in paragraphs {
            let found = paragraph.entries(hints: hints, with: context)
            candidates += found.filter {
                !$0.rawSecrets.contains { (try? Secret(base32: $0)).map(secrets.contains) == true }
            }
            try ParsedEntry.checkCount(candidates.count)
        }
        return candidates
    }

    /// Each with its number. A run of empty lines comes as one.
    private static func lines(in text: [UInt8]) -> some Sequence<(number: Int, bytes: ArraySlice<UInt8>)> {
        var rest = text[...]
        var number = 1
        return AnyIterator {
            guard !rest.isEmpty else { return nil }
            let line = rest.prefix { $0 != 0x0A && $0 != 0x0D }
            rest = rest.dropFirst(line.count)
            let ending =
                line.isEmpty
                ? rest.prefix { $0 == 0x0A || $0 == 0x0D }
                : rest.prefix(rest.starts(with: [0x0D, 0x0A]) ? 2 : 1)
            rest = rest.dropFirst(ending.count)
            defer { number += max(ending.count { $0 == 0x0A }, ending.count { $0 == 0x0D }) }
            return (number, line)
        }
    }

    private static func noteLine(_ line: ArraySlice<UInt8>) -> NoteLine {
        NoteLine(String(decoding: line, as: UTF8.self))
    }

    /// What is there besides the links.
    private static func paragraphs(in text: [UInt8]) throws -> [NoteParagraph] {
        var paragraphs = [NoteParagraph()]
        func startParagraph() {
            if paragraphs.last?.lines.isEmpty == false { paragraphs.append(NoteParagraph()) }
        }
        var count = 0
        for (number, line) in lines(in: text) {
            guard line.contains(where: { $0 > 0x20 }) else {
                startParagraph()
                continue
            }
            count += 1
            guard count <= 200_000 else {
                throw ImportFileError.pastLimit("has too many lines", limit: "200,000")
            }
            let links = LinkFinder.ranges(in: line)
            var rest = Array(line)
            for range in links.reversed() {
                rest.replaceSubrange(
                    (range.lowerBound - line.startIndex)..<(range.upperBound - line.startIndex), with: [0x09])
            }
            let text = String(decoding: rest, as: UTF8.self).trimmed
            guard !text.isEmpty else { continue }
            let note = NoteParagraph.Line(number: number, text: text, hasLink: !links.isEmpty)
            if note.startsAccount { startParagraph() }
            if links.isEmpty || note.parts.secret != nil || note.hasLongNumber {
                paragraphs[paragraphs.count - 1].lines.append(note)
            }
        }
        return paragraphs.filter { !$0.lines.isEmpty }
    }
}
