import FobOTP
import FobText
import FobUnicode

/// Makes accounts of the rows of a table, from a CSV file or a web page.
struct TableColumns {
    private var names: [FieldName]
    private var meanings: [FieldName.Meaning?]

    /// KeePassXC exports its bin as a group, in the user's language.
    private static let bins = [
        "recycle bin", "papierkorb", "corbeille", "papelera", "cestino", "prullenbak", "lixeira",
        "reciclagem", "kosz",
        "корзина", "回收站", "ゴミ箱",
    ]

    init(header: [String]) {
        // A first column with no name numbers the rows.
        names = header.enumerated().map {
            FieldName($1.trimmed.isEmpty && $0 > 0 ? "column \($0 + 1)" : $1.trimmed)
        }
        meanings = names.map(\.meaning)
    }

    /// Higher for a likelier header. `nil` if this is no header.
    var score: Int? {
        let named = names.count { !$0.key.isEmpty && !$0.text.hasPrefix("column ") }
        return named >= 2 && knownCount >= 1
            ? knownCount + (meanings.contains(.otp) || meanings.contains(.secret) ? 1 : 0) : nil
    }

    var knownCount: Int { zip(names, meanings).count { !$0.key.isEmpty && ($1 != nil || $0.role != nil) } }

    var hasPasswords: Bool { meanings.contains(.password) }

    /// Whether the header alone says that it is for codes or logins.
    var isForAccounts: Bool { knownCount >= 2 && (hasPasswords || names.contains(where: \.isForSecret)) }

    /// Whether a password manager wrote it, and so still has all that is in it.
    var isExport: Bool { hasPasswords && meanings.contains(.otp) }

    func hasPassword(_ row: [String]) -> Bool {
        zip(meanings, row).contains { $0 == .password && !$1.isEmpty }
    }

    /// Whether the row has a secret or a link anywhere, or anything in a column for them.
    func mayHaveCode(_ row: [String]) -> Bool {
        // The line beneath a Markdown table's header.
        guard !row.allSatisfy({ $0.allSatisfy("-: ".contains) }) else { return false }
        return row.enumerated().contains { index, cell in
            let meaning = meanings.indices.contains(index) ? meanings[index] : nil
            if meaning == .otp || meaning == .secret { return !cell.trimmed.isEmpty }
            guard cell.utf8.count >= 16 else { return false }
            return !LinkFinder.links(in: Array(cell.utf8), limit: 1).isEmpty
                || meaning != .password
                    && TextFile.lines(cell).contains {
                        NoteLine($0).secret.map(SecretHeuristics.looksLikeSecret) == true
                    }
        }
    }

    /// - Parameters:
    ///   - links: For each row, the link in its picture of a QR code, if it has one.
    ///   - remarks: The text around the rows, which may say how their codes are made.
    func entries(
        in rows: [[String]], links: [String?] = [], remarks: [String], with context: ImportContext
    )
        -> [ParsedEntry]
    {
        var columns = self
        let rows = rows.map { $0.map { $0.trimmed.trimming("`") } }
        let declared = columns.findSecretColumns(in: rows, with: context)
        let hints = ParameterHints(in: remarks)
        return rows.enumerated().compactMap { index, row in
            let link = links.indices.contains(index) ? links[index] : nil
            return columns.entry(in: row, link: link, declared: declared, with: context)?.checked {
                if hints.contradict($0), link == nil, !row.contains(where: OTPLink.hasKnownScheme) {
                    throw ParameterHints.skipReason
                }
            }
        }
    }

    /// A column of an unknown name is for secrets if it is the only one that has any, and mostly has.
    private mutating func findSecretColumns(in rows: [[String]], with context: ImportContext) -> Set<
        FieldName
    > {
        func secretCount(_ index: Int) -> Int {
            rows.count {
                $0.indices.contains(index)
                    && (SecretHeuristics.looksLikeSecret($0[index]) || OTPLink.hasKnownScheme($0[index]))
            }
        }
        let declared = names.indices.filter { index in
            meanings[index] == .otp
                || meanings[index] == .secret
                    && (!hasPasswords && names[index].key != "code" || secretCount(index) > 0)
        }
        let unknown = names.indices.filter {
            meanings[$0] == nil && names[$0].role == nil && !FieldName.mentionsOtherSecret(names[$0].text)
        }
        guard !declared.contains(where: { secretCount($0) > 0 }), !hasPasswords,
            case let likely = unknown.filter({ secretCount($0) > 0 }), likely.count == 1,
            2 * secretCount(likely[0]) >= rows.count
        else { return Set(declared.map { names[$0] }) }
        context.warn(
            "Fob took the column '\(names[likely[0]].text.prefix(40))' for the secrets. Check a code.")
        names[likely[0]] = FieldName(names[likely[0]].encoding.map { "secret \($0)" } ?? "secret")
        meanings[likely[0]] = .secret
        return [names[likely[0]]]
    }

    private func entry(
        in row: [String], link: String?, declared: Set<FieldName>, with context: ImportContext
    )
        -> ParsedEntry?
    {
        var fields = row.enumerated().map {
            NamedValue($0 < names.count ? names[$0] : context.fieldNames["column \($0 + 1)"], $1)
        }
        // Its columns cannot be trusted: the note could be the password.
        let isShifted =
            row.count > names.count
            && !fields.contains { declared.contains($0.name) && OTPLink.hasKnownScheme($0.value) }
        if isShifted, let link = row.first(where: OTPLink.hasKnownScheme) {
            return OTPLink.entry(in: link, with: context)
        }
        if let link { fields.append(NamedValue(context.fieldNames["QR code"], link)) }
        // Zoho Vault has the user and the password in one cell.
        let zohoUser = fields.first { $0.name.key == "secretdata" }.flatMap {
            TextFile.lines($0.value).first { $0.hasPrefix("User Name:") }
        }
        if let zohoUser { fields.append(NamedValue("user", String(zohoUser.dropFirst("User Name:".count)))) }

        // The first part of a KeePass group is its root.
        let path = fields.first { $0.name.key == "group" }?.value.split(separator: "/").map(String.init) ?? []
        let groups = Array(path.dropFirst(path.count > 1 || hasPasswords ? 1 : 0))
        let isTrashed = groups.first.map { Self.bins.contains($0.trimmed.lowercased()) } ?? false
        let candidate = ParsedEntry(
            fields: fields.filter { $0.name.key != "group" }, isDeclared: declared.contains, with: context)
        let owner = PasswordManagerItem(
            title: candidate?.issuer ?? fields[.title] ?? fields[.issuer] ?? "",
            user: candidate?.name ?? fields[.user] ?? "",
            tags: groups, isTrashed: isTrashed)
        context.leftovers.register(fields, of: owner)
        if candidate != nil, !isTrashed {
            let custom = fields.first { $0.name.key == "fields" || $0.name.key == "customdata" }?.value
                .nonBlank
            context.summary.countNotImported(custom.map { TextFile.lines($0).count } ?? 0, "custom field")
        }
        return candidate.map {
            $0.with(note: $0.note, tags: groups + $0.tags, isFavorite: $0.isFavorite, isTrashed: isTrashed)
        }
    }
}

extension String {
    fileprivate func trimming(_ mark: Character) -> String {
        first == mark && last == mark && count > 1 ? String(dropFirst().dropLast()) : self
    }
}
