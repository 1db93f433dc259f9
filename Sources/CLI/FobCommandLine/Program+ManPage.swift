extension Program {
    /// The man page, in roff.
    package var manPage: String {
        var lines = [
            ".TH \(name.uppercased()) 1 \"\" \"\(name) \(version)\" \"User Commands\"", ".nh", ".ad l",
            ".SH NAME", "\(name) \\- \(Self.roff(summary))",
            ".SH SYNOPSIS", ".B \(name)", "[\\fICOMMAND\\fR] [\\fIOPTIONS\\fR]",
        ]
        for group in groups where group.commands.contains(where: { $0.summary != nil }) {
            lines += [".SH \(group.title.uppercased())"] + group.commands.flatMap(entry)
        }
        lines += [".SH OPTIONS"] + globalOptions.flatMap { Self.term($0.synopsis, $0.summary) }
        for topic in topics { lines += [".SH \(topic.title.uppercased())"] + topic.terms.flatMap(Self.term) }
        return lines.joined(separator: "\n") + "\n"
    }

    private func entry(for command: Command) -> [String] {
        guard let summary = command.summary else { return [] }
        let examples =
            command.examples.isEmpty ? [] : [".PP", ".EX"] + command.examples.map(Self.roff) + [".EE"]
        let terms = (command.topic?.terms ?? []) + command.options.map { ($0.synopsis, $0.summary) }
        return [
            ".SS \(Self.roff("\(name) \(command.synopsis)"))", Self.roff("\(summary). \(command.details)"),
        ]
            + terms.flatMap(Self.term) + examples
    }

    private static func term(_ term: String, _ meaning: String) -> [String] {
        [".TP", "\\fB\(roff(term))\\fR", roff(meaning)]
    }

    /// Escapes text for roff. The leading `\&` stops a period at its start from being read as a request.
    private static func roff(_ text: String) -> String {
        let escapes: [Character: String] = [
            "\\": "\\e", "-": "\\-", "'": "\\(aq", "\"": "\\(dq", "~": "\\(ti",
        ]
        return "\\&"
            + text.split(whereSeparator: \.isWhitespace).joined(separator: " ").map {
                escapes[$0] ?? String($0)
            }.joined()
    }
}
