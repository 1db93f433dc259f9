import FobOTP

/// Lines of someone's notes with no blank one between them: a list of accounts, or the fields of one.
struct NoteParagraph {
    struct Line {
        let number: Int
        let text: String
        let hasLink: Bool
        let parts: NoteLine

        init(number: Int, text: String, hasLink: Bool) {
            self.number = number
            self.text = text
            self.hasLink = hasLink
            parts = NoteLine(text)
        }

        /// A comment, or the title of a section, unless it has what could be a backup code.
        var isHeading: Bool {
            (text.hasPrefix("#") || text.hasPrefix("[") && text.hasSuffix("]") || parts.label.isEmpty)
                && !hasLongNumber
        }

        var hasLongNumber: Bool { text.utf8.split { !(0x30...0x39).contains($0) }.contains { $0.count >= 5 } }

        /// A section of an INI file, or an item of a YAML list.
        var startsAccount: Bool {
            text.hasPrefix("[") && text.hasSuffix("]")
                || text.hasPrefix("- ") && [.title, .issuer].contains(parts.field?.name.meaning)
        }
    }

    var lines: [Line] = []

    /// Not that of a password or a parameter.
    var secretLines: [Line] {
        lines.filter { line in
            guard line.parts.secret != nil, let field = line.parts.field else { return false }
            return field.role == nil && (field.name.meaning != .password || line.hasLink)
        }
    }

    /// - Parameter hints: What other lines of the file say of how codes are made.
    func entries(hints: ParameterHints, with context: ImportContext) -> [ParsedEntry] {
        let secretLines = secretLines
        guard !secretLines.isEmpty else { return [] }
        let numbers = Set(secretLines.map(\.number))
        var others = lines.filter { !numbers.contains($0.number) }
        // The fields of one account. With several secrets there is no telling whose they are.
        var fields: [NamedValue] = []
        if secretLines.count == 1 {
            func isUnderstood(_ line: Line) -> Bool {
                line.parts.field.map { $0.role != nil || [.issuer, .title, .user].contains($0.name.meaning) }
                    == true
            }
            fields = others.filter(isUnderstood).compactMap(\.parts.field)
            others.removeAll(where: isUnderstood)
        }
        let nearby = ParameterHints(in: others.map(\.text))
        var candidates: [ParsedEntry] = []
        var headings: Set<Int> = []
        // The first plain line since the last secret. A later one could be a user or a password.
        var heading: Line?
        var isAfterSecret = true
        for line in lines {
            guard numbers.contains(line.number) else {
                guard isAfterSecret, line.parts.field == nil, !line.parts.label.isEmpty else { continue }
                heading = line
                isAfterSecret = false
                continue
            }
            isAfterSecret = true
            let isFieldName = line.parts.label.isEmpty || line.parts.field?.name.isForSecret == true
            if isFieldName, let heading { headings.insert(heading.number) }
            let names = isFieldName ? heading?.parts.parts ?? [] : line.parts.parts
            let words = line.text.split(separator: line.parts.secret ?? "").joined(separator: " ")
            var candidate = entry(on: line, names: names, fields: fields, with: context).checked {
                generator in
                let all = [hints, nearby] + (isFieldName ? [] : [ParameterHints(in: [words])])
                if all.contains(where: { $0.contradict(generator) }) { throw ParameterHints.skipReason }
            }
            candidate.rawSecrets = [line.parts.secret ?? ""]
            candidates.append(candidate)
        }
        context.summary.countNotImported(
            others.count { !$0.isHeading && !headings.contains($0.number) }, "other line")
        return candidates
    }

    private func entry(on line: Line, names: [String], fields: [NamedValue], with context: ImportContext)
        -> ParsedEntry
    {
        let isPlain =
            !line.hasLink && !line.parts.isAmbiguous && names.count <= 2
            && !names.dropFirst().contains { UInt64($0) != nil }
            && !names.contains { $0.contains(where: "{}<>\"".contains) || NoteLine($0).secret != nil }
        guard isPlain, line.parts.rest.isEmpty, let field = line.parts.field else {
            return skipping(
                line,
                "beside text that Fob does not understand. Write it as 'site: SECRET', or give the table a header"
            )
        }
        guard !names.contains(where: FieldName.mentionsOtherSecret) else {
            return skipping(
                line, "but may be a backup code or the like. If it is a secret, 'fob add' takes it")
        }
        var (title, user) = (names.first ?? "", names.dropFirst().first ?? "")
        if user.isEmpty, title.contains(where: "(:".contains),
            let match = title.wholeMatch(of: /(.+?)\s*(?:\((.+)\)|:\s*([^\/].*))/)
        {
            (title, user) = (String(match.1), String(match.2 ?? match.3 ?? ""))
        }
        // With no header, the second word could be a password.
        if !user.contains("@"), !user.allSatisfy({ $0.isLetter || " ._-".contains($0) }) {
            context.summary.countNotImported(1, "doubtful name")
            user = ""
        }
        let encoding =
            field.name.isForSecret ? field.name.encoding.map { [NamedValue("encoding", $0)] } ?? [] : []
        return ParsedEntry(
            typedSecret: field.value, title: fields[.issuer] ?? fields[.title] ?? title, user: fields[.user] ?? user,
            parameters: fields + encoding, impliedKind: field.name.isForSecret ? field.name.impliedKind : nil)
    }

    private func skipping(_ line: Line, _ doubt: String) -> ParsedEntry {
        ParsedEntry(
            skipping: "Line \(line.number)",
            because: SkipReason(cause: "unused-secret", reason: "It has what looks like a secret, \(doubt)."))
    }
}
