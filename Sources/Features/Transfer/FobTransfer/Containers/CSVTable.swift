import FobOTP
import FobText

/// CSV (RFC 4180) as spreadsheets save it: any usual separator, and perhaps a title above the header.
struct CSVTable {
    let header: [String]
    /// The lines above the header.
    let title: [String]
    private let body: ArraySlice<UInt8>
    private let separator: UInt8

    private static let rowLimit = 200_000

    /// Takes for the header the line that scores highest, among the first few and before any with a secret.
    ///
    /// - Parameter score: `nil` for a line that is no header.
    init?(_ bytes: [UInt8], score: ([String]) -> Int?) {
        var best: (score: Int, header: [String], end: Int, separator: UInt8)?
        for line in bytes.prefix(65_536).split(whereSeparator: Self.isLineBreak).prefix(30) {
            let hasLink = !LinkFinder.ranges(in: line).isEmpty
            // 1Password's header has ids in it, as in "section:" and 26 letters, so only a whole cell counts.
            let cells = line.split(whereSeparator: ",;\t|\"".utf8.contains).map {
                String(decoding: $0, as: UTF8.self)
            }
            let secrets = cells.count > 3 ? cells : cells.compactMap { NoteLine($0).secret }
            if hasLink || secrets.contains(where: SecretHeuristics.looksLikeSecret) { break }
            for separator in ",;\t|".utf8 {
                var rest = line
                guard let cells = try? Self.row(&rest, separator: separator), let score = score(cells),
                    score > best?.score ?? 0
                else { continue }
                best = (score, cells, line.endIndex, separator)
            }
        }
        guard let best else { return nil }
        header = best.header
        title = bytes[..<best.end].split(whereSeparator: Self.isLineBreak).dropLast().map {
            String(decoding: $0, as: UTF8.self)
        }
        body = bytes[best.end...]
        separator = best.separator
    }

    /// The rows that pass `isWanted`. A row has more cells than the header after a comma that lacks its quotes.
    func rows(where isWanted: ([String]) -> Bool) throws -> [[String]] {
        var (rest, rows, count) = (body, [[String]](), 0)
        let keys = header.map(FieldName.normalize)
        while case let next = rest.drop(while: Self.isLineBreak), !next.isEmpty {
            (rest, count) = (next, count + 1)
            guard count <= Self.rowLimit else {
                throw ImportFileError.pastLimit(
                    "has too many rows", limit: Self.rowLimit.withThousandsSeparators)
            }
            let cells = try Self.row(&rest, separator: separator)
            // Joined exports repeat the header.
            guard isWanted(cells), !cells.lazy.map(FieldName.normalize).elementsEqual(keys) else { continue }
            // Half a secret would make wrong codes.
            if rest.isEmpty, cells.count < header.count, body.last.map(Self.isLineBreak) == false {
                throw ImportFileError.truncated
            }
            rows.append(cells)
            try ParsedEntry.checkCount(rows.count)
        }
        return rows
    }

    /// The rows of a file that has no header.
    static func rows(in bytes: [UInt8], limit: Int = rowLimit) throws -> [[String]] {
        var rest = bytes[...]
        var rows: [[String]] = []
        while case let next = rest.drop(while: isLineBreak), !next.isEmpty, rows.count < limit {
            rest = next
            rows.append(try row(&rest, separator: UInt8(ascii: ",")))
        }
        guard rows.count < rowLimit else {
            throw ImportFileError.pastLimit("has too many rows", limit: rowLimit.withThousandsSeparators)
        }
        return rows
    }

    private static func isLineBreak(_ byte: UInt8) -> Bool { byte == 0x0A || byte == 0x0D }

    private static func row(_ rest: inout ArraySlice<UInt8>, separator: UInt8) throws -> [String] {
        let quote = UInt8(ascii: "\"")
        var cells: [String] = []
        while true {
            var cell: [UInt8] = []
            rest = rest.drop { $0 == 0x20 }
            let isQuoted = rest.first == quote
            while rest.first == quote {
                guard let end = rest.dropFirst().firstIndex(of: quote) else {
                    throw ImportFileError.truncated
                }
                cell += rest[(rest.startIndex + 1)..<end]
                rest = rest[(end + 1)...]
                if rest.first == quote { cell.append(quote) }
            }
            let bare = rest.prefix { $0 != separator && !isLineBreak($0) }
            // A stray quote swallows the rows after it, passwords and all, up to the next quote.
            guard !isQuoted || bare.allSatisfy({ $0 == 0x20 }) else {
                throw ImportFileError.damaged("a quotation mark is out of place")
            }
            cells.append(String(decoding: cell + bare, as: UTF8.self))
            guard cells.count <= 1000 else {
                throw ImportFileError.pastLimit("has too many columns", limit: "1,000")
            }
            rest = rest.dropFirst(bare.count)
            if rest.popFirst() != separator { return cells }
        }
    }
}
