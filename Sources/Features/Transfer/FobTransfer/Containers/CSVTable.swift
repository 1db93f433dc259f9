import FobOTP
import FobText

/// A CSV table (RFC 4180) as spreadsheets save it: with any usual separator, and perhaps a title above the header.
struct CSVTable {
    let header: [String]
    /// The lines above the header.
    let titleLines: [String]
    private let body: ArraySlice<UInt8>
    private let separator: UInt8

    private static let rowLimit = 200_000
    private static let columnLimit = 1000
    private static let tooManyRows = ImportFileError.overLimit {
        "\($0) has too many rows. The limit is \(rowLimit.withThousandsSeparators)."
    }

    /// Finds the header, which is the line with the highest score among the first few and before any with a secret.
    ///
    /// - Parameter score: Rates the cells of a line as a header, or returns `nil` if they cannot be one.
    init?(_ bytes: [UInt8], score: ([String]) -> Int?) {
        var best: (score: Int, header: [String], end: Int, separator: UInt8)?
        for line in bytes.prefix(65_536).split(whereSeparator: \.isLineBreak).prefix(30) {
            if Self.hasSecretOrLink(line) { break }
            for separator in ",;\t|".utf8 {
                var rest = line
                guard let cells = try? Self.readRow(&rest, separator: separator), let score = score(cells),
                    score > best?.score ?? 0
                else { continue }
                best = (score, cells, line.endIndex, separator)
            }
        }
        guard let best else { return nil }
        header = best.header
        titleLines = bytes[..<best.end].split(whereSeparator: \.isLineBreak).dropLast().map {
            String(decoding: $0, as: UTF8.self)
        }
        body = bytes[best.end...]
        separator = best.separator
    }

    private static func hasSecretOrLink(_ line: ArraySlice<UInt8>) -> Bool {
        guard LinkFinder.ranges(in: line).isEmpty else { return true }
        let cells = line.split(whereSeparator: ",;\t|\"".utf8.contains).map {
            String(decoding: $0, as: UTF8.self)
        }
        // 1Password's header has IDs in it, such as "section:" and 26 letters, so in a long row only a whole cell counts.
        let possibleSecrets = cells.count > 3 ? cells : cells.compactMap { NoteLine($0).secret }
        return possibleSecrets.contains(where: SecretHeuristics.looksLikeSecret)
    }

    /// The rows that pass `isWanted`. A row with an unquoted separator in a cell has more cells than the header.
    func rows(where isWanted: ([String]) -> Bool) throws -> [[String]] {
        let headerKeys = header.map(FieldName.normalize)
        let endsInLineBreak = body.last?.isLineBreak ?? true
        var rest = body
        var rows: [[String]] = []
        var rowCount = 0
        while true {
            rest = rest.drop(while: \.isLineBreak)
            if rest.isEmpty { return rows }
            rowCount += 1
            guard rowCount <= Self.rowLimit else { throw Self.tooManyRows }
            let cells = try Self.readRow(&rest, separator: separator)
            guard isWanted(cells) else { continue }
            // Exports that were joined into one file repeat the header.
            if cells.lazy.map(FieldName.normalize).elementsEqual(headerKeys) { continue }
            // A truncated row could hold half a secret, which would make wrong codes.
            let isTruncated = rest.isEmpty && !endsInLineBreak && cells.count < header.count
            if isTruncated { throw ImportFileError.truncated }
            rows.append(cells)
            try ParsedEntry.checkCount(rows.count)
        }
    }

    /// The first rows of a comma-separated file that has no header.
    static func rows(in bytes: [UInt8], limit: Int = rowLimit) throws -> [[String]] {
        var rest = bytes.drop(while: \.isLineBreak)
        var rows: [[String]] = []
        while !rest.isEmpty, rows.count < limit {
            rows.append(try readRow(&rest, separator: UInt8(ascii: ",")))
            rest = rest.drop(while: \.isLineBreak)
        }
        guard rows.count < rowLimit else { throw tooManyRows }
        return rows
    }

    /// Reads one row from the start of `rest`, and removes it from there.
    private static func readRow(_ rest: inout ArraySlice<UInt8>, separator: UInt8) throws -> [String] {
        var cells: [String] = []
        while true {
            rest = rest.drop { $0 == .space }
            let isQuoted = rest.first == .quotationMark
            var quoted: [UInt8] = []
            while rest.first == .quotationMark {
                guard let end = rest.dropFirst().firstIndex(of: .quotationMark) else {
                    throw ImportFileError.truncated
                }
                quoted += rest[(rest.startIndex + 1)..<end]
                rest = rest[(end + 1)...]
                // Two quotation marks in a row stand for one.
                if rest.first == .quotationMark { quoted.append(.quotationMark) }
            }
            let unquoted = rest.prefix { $0 != separator && !$0.isLineBreak }
            // A stray quotation mark would pull the rows after it, with their passwords, into this cell.
            let hasTextAfterQuote = isQuoted && unquoted.contains { $0 != .space }
            guard !hasTextAfterQuote else {
                throw ImportFileError.damaged("A quotation mark is out of place.")
            }
            cells.append(String(decoding: quoted + unquoted, as: UTF8.self))
            guard cells.count <= columnLimit else {
                throw ImportFileError.overLimit {
                    "\($0) has too many columns. The limit is \(columnLimit.withThousandsSeparators)."
                }
            }
            rest = rest.dropFirst(unquoted.count)
            if rest.popFirst() != separator { return cells }
        }
    }
}
