import FobOTP
import FobText
import FobVault

/// Consecutive lines of someone's notes, which are either a list of accounts or the fields of one account.
struct NoteParagraph {
    struct Line {
        let number: Int
        /// The line without its links.
        let text: String
        let hasLink: Bool
        let parsed: NoteLine

        init(number: Int, text: String, hasLink: Bool) {
            self.number = number
            self.text = text
            self.hasLink = hasLink
            parsed = NoteLine(text)
        }

        /// Whether the line is a comment, a section title or a rule, and has nothing that could be a backup code.
        var isHeading: Bool {
            (text.hasPrefix("#") || isInBrackets || parsed.label.isEmpty) && !mayHaveBackupCode
        }

        /// Whether the line has a run of five digits or more.
        var mayHaveBackupCode: Bool { text.utf8.split { !$0.isDigit }.contains { $0.count >= 5 } }

        var mentionsBackupCodes: Bool { BackupCodesInNote.mentionsBackupCodes(text) }

        /// Whether the line has words of its own, which a bare secret or code lacks.
        var isLabeled: Bool { parsed.label.contains(where: \.isLetter) }

        var introducesBackupCodes: Bool { parsed.field == nil && mentionsBackupCodes }

        /// Whether the line is a Markdown heading that could be an account's name.
        var isTitleHeading: Bool {
            text.hasPrefix("#") && parsed.field == nil && !FieldName.mentionsOtherSecret(text)
        }

        /// Whether the line starts a section of an INI file, or an item of a YAML list.
        var startsAccount: Bool {
            isInBrackets || (text.hasPrefix("- ") && [.title, .issuer].contains(parsed.field?.name.meaning))
        }

        /// Whether the line gives a name or a code parameter, as `User: me` and `Digits: 8` do.
        var isAccountField: Bool {
            guard let field = parsed.field else { return false }
            return field.role != nil || [.issuer, .title, .user].contains(field.name.meaning)
        }

        private var isInBrackets: Bool { text.hasPrefix("[") && text.hasSuffix("]") }
    }

    var lines: [Line] = []

    /// The lines that have a secret, except those that label it as a password or a parameter.
    var secretLines: [Line] {
        lines.filter { line in
            guard line.parsed.secret != nil, let field = line.parsed.field else { return false }
            return field.role == nil && (field.name.meaning != .password || line.hasLink)
        }
    }

    /// - Parameters:
    ///   - lineAbove: The last labeled line of the earlier paragraphs, since a heading often has an empty line beneath it.
    ///   - fileHints: What the rest of the file says about how codes are made.
    func entries(beneath lineAbove: Line?, hints fileHints: ParameterHints, with context: ImportContext)
        -> [ParsedEntry]
    {
        let secretLines = secretLines
        guard !secretLines.isEmpty else { return [] }
        let secretLineNumbers = Set(secretLines.map(\.number))
        var otherLines = lines.filter { !secretLineNumbers.contains($0.number) }
        // With several secrets in the paragraph, there is no telling which one a field belongs to.
        var fields: [NamedValue] = []
        if secretLines.count == 1 {
            fields = otherLines.filter(\.isAccountField).compactMap(\.parsed.field)
            otherLines.removeAll(where: \.isAccountField)
        }
        let paragraphHints = ParameterHints(in: otherLines.map(\.text))

        let backup =
            secretLines.count == 1 ? BackupCodesBeneathSecret(beneath: secretLines[0], in: lines) : nil

        var entries: [ParsedEntry] = []
        var usedLineNumbers = Set(backup?.lineNumbers ?? [])
        var isUnderBackupCodeHeading = lineAbove?.introducesBackupCodes ?? false
        // The title is the first plain line after the previous secret. A later line could be a user or a password.
        var title = secretLines.count == 1 && lineAbove?.isTitleHeading == true ? lineAbove : nil
        var expectsTitle = true
        for line in lines {
            if line.isLabeled { isUnderBackupCodeHeading = line.introducesBackupCodes }
            guard secretLineNumbers.contains(line.number) else {
                if expectsTitle, line.parsed.field == nil, !line.parsed.label.isEmpty {
                    title = line
                    expectsTitle = false
                }
                continue
            }
            expectsTitle = true
            var hints = [fileHints, paragraphHints]
            let names: [String]
            // A label such as "Secret" names the field, and not the account.
            let lacksOwnName = line.parsed.label.isEmpty || (line.parsed.field?.name.isForSecret ?? false)
            if lacksOwnName {
                names = title?.parsed.labelParts ?? []
                if let title { usedLineNumbers.insert(title.number) }
            } else {
                names = line.parsed.labelParts
                let textAroundSecret = line.text.split(separator: line.parsed.secret ?? "").joined(
                    separator: " ")
                hints.append(ParameterHints(in: [textAroundSecret]))
            }
            var entry = entry(on: line, names: names, fields: fields, with: context).checked { generator in
                if hints.contains(where: { $0.contradict(generator) }) { throw ParameterHints.skipReason }
            }
            if isUnderBackupCodeHeading {
                entry = ParsedEntry(skipping: "Line \(line.number)", because: Self.possibleBackupCode)
            }
            entry.rawSecrets = [line.parsed.secret ?? ""]
            entries.append(entry.adding(backupCodes: backup?.codes ?? []))
        }
        context.summary.countNotImported(otherLines.filter { !usedLineNumbers.contains($0.number) })
        return entries
    }

    private func entry(on line: Line, names: [String], fields: [NamedValue], with context: ImportContext)
        -> ParsedEntry
    {
        let hasOnlyLabelAndSecret = !line.hasLink && !line.parsed.isAmbiguous && line.parsed.rest.isEmpty
        guard hasOnlyLabelAndSecret, Self.areSiteAndUser(names), let field = line.parsed.field else {
            return ParsedEntry(skipping: "Line \(line.number)", because: Self.unclearLine)
        }
        guard !names.contains(where: FieldName.mentionsOtherSecret) else {
            return ParsedEntry(skipping: "Line \(line.number)", because: Self.possibleBackupCode)
        }
        var title = names.first ?? ""
        var user = names.dropFirst().first ?? ""
        // One name can hold both, as in "Mail (me)" or "Mail: me".
        if user.isEmpty, title.contains(where: "(:".contains),
            let match = title.wholeMatch(of: /(.+?)\s*(?:\((.+)\)|:\s*([^\/].*))/)
        {
            title = String(match.1)
            user = String(match.2 ?? match.3 ?? "")
        }
        // Without a header, the second word could be a password, which must not be stored as a name.
        let looksLikeUsername = user.contains("@") || user.allSatisfy { $0.isLetter || " ._-".contains($0) }
        if !looksLikeUsername {
            context.summary.countNotImported(1, .uncertainUsername)
            user = ""
        }
        let secretField = field.name.isForSecret ? field.name : nil
        let encoding = secretField?.encoding.map { [NamedValue("encoding", $0)] } ?? []
        return ParsedEntry(
            typedSecret: field.value, title: fields[.issuer] ?? fields[.title] ?? title,
            user: fields[.user] ?? user,
            parameters: fields + encoding, impliedKind: secretField?.impliedKind)
    }

    /// Whether the names are at most a site and a user, without numbers that could be parameters, markup or secrets.
    private static func areSiteAndUser(_ names: [String]) -> Bool {
        guard names.count <= 2, !names.dropFirst().contains(where: { UInt64($0) != nil }) else {
            return false
        }
        return !names.contains { $0.contains(where: "{}<>\"".contains) || NoteLine($0).secret != nil }
    }

    private static let unclearLine = SkipReason(
        .unusedSecret,
        "It has what looks like a secret, beside text that Fob does not understand.", remedy: .labelSecret
    )

    private static let possibleBackupCode = SkipReason(
        .unusedSecret, "It has what looks like a secret, but that may be a backup code or the like.",
        remedy: .addManually)
}

extension ImportFileSummary {
    /// Counts the lines of someone's notes that no account took, apart from headings.
    mutating func countNotImported(_ lines: [NoteParagraph.Line]) {
        let count = lines.count { !$0.isHeading }
        countNotImported(count, .otherLine)
        if count > 0, lines.contains(where: \.mentionsBackupCodes) { hasUnreadBackupCodes = true }
    }
}
