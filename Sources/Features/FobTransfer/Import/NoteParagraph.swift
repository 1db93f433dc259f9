import FobOTP
import FobSupport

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

        /// A comment, or the title of a section.
        var isHeading: Bool {
            text.hasPrefix("#") || text.hasPrefix("[") && text.hasSuffix("]") || parts.label.isEmpty
        }
    }

    var lines: [Line] = []

    /// Not those of a password, a backup code or the like.
    var secretLines: [Line] {
        lines.enumerated().filter { index, line in
            let label = line.parts.label.isEmpty ? heading(above: index)?.parts.label ?? "" : line.parts.label
            return line.parts.secret != nil && line.parts.field?.role == nil
                && (!FieldName.mentionsOtherSecret(label) || line.parts.parts.count > 2 || line.hasLink)
        }.map(\.element)
    }

    /// - Parameter remarks: Lines elsewhere in the file that may say how these codes are made.
    func candidates(remarks: [String], with reading: Reading) -> [Candidate] {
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
        let places = Dictionary(uniqueKeysWithValues: lines.enumerated().map { ($1.number, $0) })
        var headings: Set<Int> = []
        let candidates = secretLines.map { line in
            let isFieldName = line.parts.label.isEmpty || FieldName(line.parts.label).isForSecret
            let heading = isFieldName ? places[line.number].flatMap(heading) : nil
            if let heading { headings.insert(heading.number) }
            let names = isFieldName ? heading?.parts.parts ?? [] : line.parts.parts
            var candidate = candidate(
                on: line, names: names, fields: fields, remarks: remarks + others.prefix(200).map(\.text))
            candidate.spelledSecrets = [line.parts.secret ?? ""]
            return candidate
        }
        reading.remarks.leaveBehind(
            others.count { !$0.isHeading && !headings.contains($0.number) }, "other line")
        return candidates
    }

    /// The nearest line above that is neither a secret nor a field.
    private func heading(above index: Int) -> Line? {
        lines[..<index].suffix(12).last {
            $0.parts.secret == nil && $0.parts.field == nil && !$0.parts.label.isEmpty
        }
    }

    private func candidate(on line: Line, names: [String], fields: [NamedValue], remarks: [String])
        -> Candidate
    {
        let isPlain =
            !line.hasLink && names.count <= 2 && !names.dropFirst().contains { UInt64($0) != nil }
            && !names.contains { $0.contains(where: "{}<>\"".contains) || NoteLine($0).secret != nil }
        guard isPlain, line.parts.rest.isEmpty, let secret = line.parts.secret else {
            let reason =
                "It has what looks like a secret, beside text that Fob does not understand. Write it as 'site: SECRET', or give the table a header."
            return Candidate(
                skipping: "Line \(line.number)", because: Skip(cause: "unused-secret", reason: reason))
        }
        var (title, user) = (names.first ?? "", names.dropFirst().first ?? "")
        if user.isEmpty, let match = title.wholeMatch(of: /(.+?)\s*(?:\((.+)\)|:\s*([^\/].*))/) {
            (title, user) = (String(match.1), String(match.2 ?? match.3 ?? ""))
        }
        let ownName = FieldName(line.parts.label)
        let encoding = ownName.isForSecret ? ownName.encoding.map { [NamedValue("encoding", $0)] } ?? [] : []
        return Candidate(
            bare: secret, title: fields[.issuer] ?? fields[.title] ?? title, user: fields[.user] ?? user,
            parameters: fields + encoding,
            impliedKind: ownName.isForSecret ? ownName.impliedKind : nil
        ).checked { generator in
            let texts = remarks + (ownName.isForSecret ? [] : [line.parts.label])
            guard texts.contains(where: { ParameterHint.contradicts(generator, in: $0) }) else { return }
            throw Skip(
                cause: "unsupported-parameter",
                reason:
                    "A remark speaks of digits, a period or the like. Put lines such as 'digits: 8' beneath its secret, and blank lines around it."
            )
        }
    }
}
