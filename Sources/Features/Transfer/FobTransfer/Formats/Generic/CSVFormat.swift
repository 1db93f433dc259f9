import FobText

/// A password manager's CSV, or any other table with a column of secrets. They differ only in their column names.
enum CSVFormat: ImportFormat {
    static let names = ["csv", "apple", "1password", "bitwarden", "keepass", "lastpass", "proton-pass"]
    static let title = "Table"

    static func recognizes(_ file: ImportFile) -> Bool {
        guard let table = table(in: file) else { return false }
        let columns = TableColumns(header: table.header)
        if columns.isForAccounts { return true }
        // A line of notes can look like a header, so a secret must also fill a whole cell of some row.
        guard let rows = try? table.rows(where: columns.mayHaveSecret) else { return columns.knownCount >= 2 }
        return rows.contains { row in row.count >= 2 && row.contains { isSecretOrLink($0.trimmed) } }
    }

    private static func isSecretOrLink(_ cell: String) -> Bool {
        SecretHeuristics.looksLikeSecret(cell) || SecretHeuristics.resemblesSecret(cell)
            || OTPLink.hasKnownScheme(cell)
    }

    private static func table(in file: ImportFile) -> CSVTable? {
        file.isJSONOrXML ? nil : CSVTable(file.utf8 ?? []) { TableColumns(header: $0).score }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        try file.checkForLostText()
        guard let table = table(in: file) else { return [] }
        let columns = TableColumns(header: table.header)
        var remarks = table.titleLines
        let rows = try table.rows { row in
            if columns.hasPassword(row) { context.summary.hasPasswords = true }
            if columns.mayHaveSecret(row) { return true }
            // A row without a secret is not imported, but it may say how the codes are made.
            if !columns.isFromPasswordManager,
                row.contains(where: { $0.contains { $0.isLetter || $0.isNumber } })
            {
                context.summary.countNotImported(1, .otherRow)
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
