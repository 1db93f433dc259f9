import FobOTP

/// Enpass's CSV: a title, pairs of a label and a value, and perhaps a note.
enum EnpassCSV: ImportFormat {
    static let names = ["enpass"]
    static let title = "Enpass"

    private static let otpLabels = ["totp", "onetimecode"]

    static func recognizes(_ file: ImportFile) -> Bool {
        guard let text = file.utf8, !file.isJSONOrXML, let rows = try? CSVTable.rows(in: text, limit: 5)
        else { return false }
        if rows.first?.prefix(3) == ["Title", "Field", "Value"] { return true }
        guard let firstRow = rows.first, hasUserLabel(firstRow) else { return false }
        // Another table's header can have that label too. But no second row repeats it, and a header has no secret.
        return rows.dropFirst().contains(where: hasUserLabel)
            || pairs(in: firstRow).contains { isOTPField($0) && SecretHeuristics.looksLikeSecret($0.value) }
    }

    private static func hasUserLabel(_ row: [String]) -> Bool {
        row.count >= 3 && ["username", "email"].contains(FieldName.normalize(row[1]))
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        try file.checkForLostText()
        context.summary.hasPasswords = true
        return try CSVTable.rows(in: file.utf8 ?? []).flatMap { row in
            let pairs = pairs(in: row)
            return PasswordManagerItem(
                title: row.first ?? "", user: pairs[.user] ?? "",
                note: row.count % 2 == 0 ? row.last ?? "" : "",
                urls: pairs.filter { $0.name.meaning == .address }.map(\.value),
                otpValues: pairs.filter(isOTPField).map(\.value),
                customFields: pairs.filter {
                    !isOTPField($0) && ![.user, .password, .address].contains($0.name.meaning)
                }
            ).entries(with: context)
        }
    }

    private static func isOTPField(_ pair: NamedValue) -> Bool { otpLabels.contains(pair.name.key) }

    private static func pairs(in row: [String]) -> [NamedValue] {
        stride(from: 1, to: row.count - 1, by: 2).map { NamedValue(row[$0], row[$0 + 1]) }
    }
}
