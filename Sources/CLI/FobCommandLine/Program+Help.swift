extension Program {
    private static let width = 80

    /// Help for one command, or the overview for the program by itself.
    package func help(for command: Command) -> String {
        Self.text(of: command.name.isEmpty ? overview(root: command) : sections(of: command))
    }

    /// One screen with a few commands, which points to the overview for the rest.
    package func shortHelp(listing commands: [Command]) -> String {
        Self.text(of: [
            [headline],
            Self.list("Everyday commands", commands.map { (title(of: $0), $0.summary ?? "") }),
            [
                "Run '\(name) help' for all the commands, '\(name) help COMMAND' for details,",
                "or 'man \(name)' for the whole manual.",
            ],
        ])
    }

    private var headline: String { "\(name): \(summary)" }

    private static func text(of sections: [[String]]) -> String {
        sections.filter { !$0.isEmpty }.map { $0.joined(separator: "\n") }.joined(separator: "\n\n") + "\n"
    }

    private func overview(root: Command) -> [[String]] {
        let commands = groups.map { group in
            let shown = group.commands.filter { $0.words.count <= 1 }
            return Self.list(
                group.title, shown.compactMap { command in command.summary.map { (title(of: command), $0) } },
                indent: 20)
        }
        return [[headline]] + commands + [Self.list("Options", root.options + globalOptions)]
            + topics.map { Self.list($0.title, $0.terms) } + [
                ["Run '\(name) help COMMAND' for details, or 'man \(name)' for the whole manual."]
            ]
    }

    private func sections(of command: Command) -> [[String]] {
        [
            ["Usage: \(name) \(command.synopsis)\(command.options.isEmpty ? "" : " [OPTIONS]")"],
            Self.wrap("\(command.summary ?? ""). \(command.details)", to: Self.width),
            command.topic.map { Self.list($0.title, $0.terms) } ?? [],
            Self.list(
                "Commands", subcommands(of: command).map { ("\(name) \($0.synopsis)", $0.summary ?? "") }),
            Self.list("Options", command.options + globalOptions.filter { $0 != Self.version }),
            command.examples.isEmpty ? [] : ["Examples:"] + command.examples.map { "  \($0)" },
        ]
    }

    private static func list(_ title: String, _ options: [Option]) -> [String] {
        list(title, options.map { ($0.synopsis, $0.summary) })
    }

    private static func list(_ title: String, _ terms: [(term: String, meaning: String)], indent: Int? = nil)
        -> [String]
    {
        guard let longest = terms.map(\.term.count).max() else { return [] }
        let indent = max(indent ?? 0, longest + 4)
        return ["\(title):"]
            + terms.flatMap { term, meaning in
                wrap(meaning, to: width - indent).enumerated().map { index, line in
                    let start = index == 0 ? "  \(term)" : ""
                    return start + String(repeating: " ", count: indent - start.count) + line
                }
            }
    }

    private static func wrap(_ text: String, to width: Int) -> [String] {
        text.split(whereSeparator: \.isWhitespace).reduce(into: []) { lines, word in
            if let last = lines.last, last.count + 1 + word.count <= width {
                lines[lines.count - 1] += " \(word)"
            } else {
                lines.append(String(word))
            }
        }
    }
}
