import FobOTP

/// Enpass's CSV: a title, pairs of a label and a value, and perhaps a note.
enum EnpassCSV: ImportFormat {
    static let names = ["enpass"]
    static let title = "Enpass"

    private static let codeLabels = ["totp", "onetimecode"]

    static func recognizes(_ file: ImportFile) -> Bool {
        guard let text = file.utf8, !file.isJSONOrXML, let rows = try? CSVTable.rows(in: text, limit: 5)
        else { return false }
        if rows.first?.prefix(3) == ["Title", "Field", "Value"] { return true }
        // A header has no secret, and no two lines of other tables have a label in the same place.
        func hasLabel(_ row: [String]) -> Bool {
            row.count >= 3 && ["username", "email"].contains(FieldName.normalize(row[1]))
        }
        return rows.first.map(hasLabel) == true
            && (rows.dropFirst().contains(where: hasLabel)
                || pairs(in: rows[0]).contains { isCode($0) && SecretHeuristics.looksLikeSecret($0.value) })
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        context.summary.hasPasswords = true
        return try CSVTable.rows(in: file.utf8 ?? []).flatMap { row in
            let pairs = pairs(in: row)
            return PasswordManagerItem(
                title: row.first ?? "", user: pairs[.user] ?? "",
                note: row.count % 2 == 0 ? row.last ?? "" : "",
                codes: pairs.filter(isCode).map(\.value),
                customFields: pairs.filter {
                    !isCode($0) && ![.user, .password, .address].contains($0.name.meaning)
                }
            ).entries(with: context)
        }
    }

    private static func isCode(_ pair: NamedValue) -> Bool { codeLabels.contains(pair.name.key) }

    private static func pairs(in row: [String]) -> [NamedValue] {
        stride(from: 1, to: row.count - 1, by: 2).map { NamedValue(row[$0], row[$0 + 1]) }
    }
}
