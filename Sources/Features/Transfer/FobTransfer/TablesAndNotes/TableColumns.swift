import FobOTP
import FobText
import FobUnicode
import FobVault

/// The columns of a table in a CSV file or a web page. It turns the table's rows into entries.
struct TableColumns {
    private var names: [FieldName]
    private var meanings: [FieldName.Meaning?]
    /// Whether the header gave each column its name. The others have a default name, or none.
    private let isNamedByHeader: [Bool]

    /// KeePassXC exports its recycle bin as a group, named in the user's language.
    private static let recycleBinNames = [
        "recycle bin", "papierkorb", "corbeille", "papelera", "cestino", "prullenbak", "lixeira",
        "reciclagem", "kosz", "корзина", "回收站", "ゴミ箱",
    ]

    init(header: [String]) {
        names = header.map(\.trimmed).enumerated().map { index, text in
            // An unnamed first column numbers the rows. It keeps its empty name, which marks it as metadata.
            FieldName(text.isEmpty && index > 0 ? Self.defaultName(ofColumn: index) : text)
        }
        meanings = names.map(\.meaning)
        isNamedByHeader = header.map { !$0.trimmed.isEmpty }
    }

    private static func defaultName(ofColumn index: Int) -> String { "column \(index + 1)" }

    /// How likely the line is to be a header, or `nil` if it cannot be one.
    var score: Int? {
        let namedCount = zip(names, isNamedByHeader).count { name, isNamed in isNamed && !name.key.isEmpty }
        guard namedCount >= 2, knownCount >= 1 else { return nil }
        let hasSecretColumn = meanings.contains(.otp) || meanings.contains(.secret)
        return knownCount + (hasSecretColumn ? 1 : 0)
    }

    /// The number of columns whose names Fob understands.
    var knownCount: Int {
        zip(names, meanings).count { name, meaning in
            !name.key.isEmpty && (meaning != nil || name.role != nil)
        }
    }

    var hasPasswords: Bool { meanings.contains(.password) }

    /// Whether the header alone shows that the table is for codes or logins.
    var isForAccounts: Bool { knownCount >= 2 && (hasPasswords || names.contains(where: \.isForSecret)) }

    /// Whether a password manager wrote the table, and so still has everything in it.
    var isFromPasswordManager: Bool { hasPasswords && meanings.contains(.otp) }

    func hasPassword(_ row: [String]) -> Bool {
        zip(meanings, row).contains { meaning, cell in meaning == .password && !cell.isEmpty }
    }

    /// Whether the row has a secret or a link in any cell, or anything at all in a column for secrets.
    func mayHaveSecret(_ row: [String]) -> Bool {
        let isMarkdownRule = row.allSatisfy { $0.allSatisfy("-: ".contains) }
        guard !isMarkdownRule else { return false }
        return row.enumerated().contains { index, cell in
            let meaning = meanings.indices.contains(index) ? meanings[index] : nil
            if meaning == .otp || meaning == .secret { return !cell.trimmed.isEmpty }
            guard cell.utf8.count >= SecretHeuristics.minimumLength else { return false }
            if !LinkFinder.links(in: Array(cell.utf8), limit: 1).isEmpty { return true }
            guard meaning != .password else { return false }
            return TextFile.lines(cell).lazy.compactMap { NoteLine($0).secret }
                .contains(where: SecretHeuristics.looksLikeSecret)
        }
    }

    /// - Parameters:
    ///   - links: For each row, the link in its QR code image, if it has one.
    ///   - remarks: The text around the rows, which may say how their codes are made.
    func entries(in rows: [[String]], links: [String?] = [], remarks: [String], with context: ImportContext)
        -> [ParsedEntry]
    {
        var columns = self
        let rows = rows.map { $0.map(\.trimmed.withoutBackticks) }
        let secretColumns = columns.findSecretColumns(in: rows, with: context)
        let hints = ParameterHints(in: remarks)
        return rows.enumerated().compactMap { index, row in
            let link = links.indices.contains(index) ? links[index] : nil
            let entry = columns.entry(in: row, link: link, secretColumns: secretColumns, with: context)
            return entry?.checked { generator in
                guard hints.contradict(generator) else { return }
                // A link states its own parameters, whatever the remarks say.
                let hasLink = link != nil || row.contains(where: OTPLink.hasKnownScheme)
                if !hasLink { throw ParameterHints.skipReason }
            }
        }
    }

    /// Returns the columns that are for secrets.
    ///
    /// A column with an unknown name counts if no other has any secrets, and at least half of its cells are secrets.
    private mutating func findSecretColumns(in rows: [[String]], with context: ImportContext) -> Set<
        FieldName
    > {
        func secretCount(inColumn index: Int) -> Int {
            rows.count { row in
                guard row.indices.contains(index) else { return false }
                return SecretHeuristics.looksLikeSecret(row[index]) || OTPLink.hasKnownScheme(row[index])
            }
        }
        let namedColumns = names.indices.filter { index in
            guard meanings[index] == .secret else { return meanings[index] == .otp }
            // Beside passwords, or under the name "code", such a column is often for something else.
            let isNameAmbiguous = hasPasswords || names[index].key == "code"
            return !isNameAmbiguous || secretCount(inColumn: index) > 0
        }
        let secretColumns = Set(namedColumns.map { names[$0] })
        if hasPasswords || namedColumns.contains(where: { secretCount(inColumn: $0) > 0 }) {
            return secretColumns
        }

        let unknownColumns = names.indices.filter {
            meanings[$0] == nil && names[$0].role == nil && !FieldName.mentionsOtherSecret(names[$0].text)
        }
        let columnsWithSecrets = unknownColumns.filter { secretCount(inColumn: $0) > 0 }
        guard columnsWithSecrets.count == 1, let index = columnsWithSecrets.first,
            2 * secretCount(inColumn: index) >= rows.count
        else { return secretColumns }
        context.warn("Fob took the secrets from the column '\(names[index].text.prefix(40))'. Check a code.")
        names[index] = FieldName(names[index].encoding.map { "secret \($0)" } ?? "secret")
        meanings[index] = .secret
        return [names[index]]
    }

    private func entry(
        in row: [String], link: String?, secretColumns: Set<FieldName>, with context: ImportContext
    )
        -> ParsedEntry?
    {
        var fields = row.enumerated().map { index, cell in
            let name =
                index < names.count ? names[index] : context.fieldNames[Self.defaultName(ofColumn: index)]
            return NamedValue(name, cell)
        }
        // In a misaligned row the note could be the password, so only its link is used.
        let isMisaligned =
            row.count > names.count
            && !fields.contains { secretColumns.contains($0.name) && OTPLink.hasKnownScheme($0.value) }
        if isMisaligned, let link = row.first(where: OTPLink.hasKnownScheme) {
            return OTPLink.entry(in: link, with: context)
        }
        if let link { fields.append(NamedValue(context.fieldNames["QR code"], link)) }
        if let user = Self.zohoUser(in: fields) { fields.append(NamedValue("user", user)) }

        let groups = keePassGroups(in: fields)
        let isTrashed = groups.first.map { Self.recycleBinNames.contains($0.trimmed.lowercased()) } ?? false
        let entry = ParsedEntry(
            fields: fields.filter { $0.name.key != "group" }, isSecretField: secretColumns.contains,
            with: context)
        let owner = PasswordManagerItem(
            title: entry?.issuer ?? fields[.title] ?? fields[.issuer] ?? "",
            user: entry?.name ?? fields[.user] ?? "", tags: groups, isTrashed: isTrashed,
            urls: fields.filter { $0.name.meaning == .address }.flatMap(\.urls))
        context.leftovers.register(fields, of: owner)
        guard var entry else { return nil }

        // Bitwarden and Zoho Vault put all of an item's custom fields into one cell, a line for each.
        let customFields = fields.first { $0.name.key == "fields" || $0.name.key == "customdata" }
        if !isTrashed, let text = customFields?.value.nonBlank {
            let (codes, otherFields) = context.backupCodes(in: Self.customFields(inCell: text))
            context.summary.countNotImported(otherFields.count, .customField)
            entry = entry.adding(backupCodes: codes)
        }
        return entry.with(
            note: entry.note, tags: groups + entry.tags, isFavorite: entry.isFavorite, isTrashed: isTrashed)
    }

    /// Reads lines of `name: value`. A line without a name continues the value above it.
    private static func customFields(inCell text: String) -> [NamedValue] {
        var fields: [(name: String, lines: [String])] = []
        for line in TextFile.lines(text) {
            if let colon = line.firstIndex(of: ":") {
                fields.append((String(line[..<colon]), [line[colon...].dropFirst().trimmed]))
            } else if fields.isEmpty {
                fields.append(("", [line]))
            } else {
                fields[fields.count - 1].lines.append(line)
            }
        }
        return fields.map { NamedValue($0.name, $0.lines.joined(separator: "\n")) }
    }

    /// Zoho Vault has the username and the password in one cell.
    private static func zohoUser(in fields: [NamedValue]) -> String? {
        guard let cell = fields.first(where: { $0.name.key == "secretdata" })?.value else { return nil }
        let prefix = "User Name:"
        return TextFile.lines(cell).first { $0.hasPrefix(prefix) }.map { String($0.dropFirst(prefix.count)) }
    }

    /// The path of a row's group, without the root group that KeePass puts first.
    private func keePassGroups(in fields: [NamedValue]) -> [String] {
        let path = fields.first { $0.name.key == "group" }?.value.split(separator: "/").map(String.init) ?? []
        let startsWithRoot = path.count > 1 || hasPasswords
        return startsWithRoot ? Array(path.dropFirst()) : path
    }
}

extension String {
    /// The text without the backticks of Markdown code around it.
    fileprivate var withoutBackticks: String {
        first == "`" && last == "`" && count > 1 ? String(dropFirst().dropLast()) : self
    }
}
