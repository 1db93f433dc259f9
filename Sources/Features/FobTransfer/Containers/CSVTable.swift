import FobOTP
import FobSupport

/// CSV (RFC 4180) as spreadsheets save it: any usual separator, and perhaps a title above the header.
struct CSVTable {
    struct Row {
        fileprivate let columns: [String: Int]
        let cells: [String]

        /// The first of the named columns that has something in it.
        subscript(names: [String]) -> String {
            names.lazy.compactMap { columns[$0] }.filter(cells.indices.contains).compactMap {
                cells[$0].nonBlank
            }.first ?? ""
        }

        /// Whether it has more cells than the header, as after a comma that lacks its quotes.
        let isOverlong: Bool
    }

    private let body: ArraySlice<UInt8>
    private let separator: UInt8
    private let header: [String]

    /// Finds the header: the first line with a column among `names` and another among `companions`.
    init?(_ bytes: [UInt8], withColumn names: [String], beside companions: [String]) {
        for line in bytes.prefix(65_536).split(whereSeparator: Self.isLineBreak).prefix(30) {
            for separator in ",;\t|".utf8 {
                var rest = line
                guard let header = try? Self.row(&rest, separator: separator).map(Self.columnName),
                    header.contains(where: companions.contains), header.contains(where: names.contains)
                else { continue }
                (body, self.separator, self.header) = (bytes[line.endIndex...], separator, header)
                return
            }
        }
        return nil
    }

    /// The rows that pass `isWanted`.
    func rows(where isWanted: (Row) -> Bool) throws -> [Row] {
        let columns = Dictionary(header.enumerated().map { ($1, $0) }) { first, _ in first }
        var (rest, rows, count) = (body, [Row](), 0)
        while case let next = rest.drop(while: Self.isLineBreak), !next.isEmpty {
            (rest, count) = (next, count + 1)
            guard count <= 200_000 else { throw FileProblem.pastLimit("has too many rows", limit: "200,000") }
            let cells = try Self.row(&rest, separator: separator)
            let row = Row(columns: columns, cells: cells, isOverlong: cells.count > header.count)
            // Joined exports repeat the header.
            guard isWanted(row), row.cells.map(Self.columnName) != header else { continue }
            // Half a secret would make wrong codes.
            if rest.isEmpty, row.cells.count < header.count, body.last.map(Self.isLineBreak) == false {
                throw FileProblem.cutShort
            }
            rows.append(row)
            try Candidate.checkCount(rows.count)
        }
        return rows
    }

    /// `Login TOTP`, `login_totp` and `LoginTotp` are one name.
    private static func columnName(_ cell: String) -> String {
        cell.prefix(64).lowercased().filter { $0.isLetter || $0.isNumber }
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
                guard let end = rest.dropFirst().firstIndex(of: quote) else { throw FileProblem.cutShort }
                cell += rest[(rest.startIndex + 1)..<end]
                rest = rest[(end + 1)...]
                if rest.first == quote { cell.append(quote) }
            }
            let bare = rest.prefix { $0 != separator && !isLineBreak($0) }
            // A stray quote swallows the rows after it, passwords and all, up to the next quote.
            guard !isQuoted || bare.allSatisfy({ $0 == 0x20 }) else {
                throw FileProblem.damaged("a quotation mark is out of place")
            }
            cells.append(String(decoding: cell + bare, as: UTF8.self))
            guard cells.count <= 1000 else {
                throw FileProblem.pastLimit("has too many columns", limit: "1,000")
            }
            rest = rest.dropFirst(bare.count)
            if rest.popFirst() != separator { return cells }
        }
    }
}
