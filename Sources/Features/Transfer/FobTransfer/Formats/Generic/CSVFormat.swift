import FobText

/// A password manager's CSV, or any other table with a column of secrets. They differ in what they call their columns.
enum CSVFormat: ImportFormat {
    static let names = ["csv", "apple", "1password", "bitwarden", "keepass", "lastpass", "proton-pass"]
    static let title = "Table"

    static func recognizes(_ file: ImportFile) -> Bool {
        guard let table = table(in: file) else { return false }
        let columns = TableColumns(header: table.header)
        if columns.isForAccounts { return true }
        // A line of notes can look like a header, so the secrets must be in rows of its shape.
        guard let rows = try? table.rows(where: columns.mayHaveCode) else { return columns.knownCount >= 2 }
        return rows.contains { row in
            row.count >= 2
                && row.contains { cell in
                    SecretHeuristics.looksLikeSecret(cell.trimmed)
                        || SecretHeuristics.resemblesSecret(cell.trimmed)
                        || OTPLink.hasKnownScheme(cell.trimmed)
                }
        }
    }

    private static func table(in file: ImportFile) -> CSVTable? {
        file.isJSONOrXML ? nil : CSVTable(file.utf8 ?? []) { TableColumns(header: $0).score }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        guard let table = table(in: file) else { return [] }
        let columns = TableColumns(header: table.header)
        var remarks = table.title
        let rows = try table.rows { row in
            if columns.hasPassword(row) { context.summary.hasPasswords = true }
            guard !columns.mayHaveCode(row) else { return true }
            if !columns.isExport, row.contains(where: { $0.contains { $0.isLetter || $0.isNumber } }) {
                context.summary.countNotImported(1, "other row")
                if !columns.hasPassword(row), remarks.count < 1000 {
                    remarks.append(row.joined(separator: " "))
                }
            }
            return false
        }
        context.warnIfTruncated(file, links: rows.compactMap { $0.first { $0.hasPrefix("otpauth") } })
        return columns.entries(in: rows, remarks: remarks, with: context)
    }
}
