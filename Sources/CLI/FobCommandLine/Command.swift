/// What a shell can offer for a value.
package enum Completion: Hashable, Sendable {
    case nothing
    case files
    case words([String])
}

/// A flag, or an option that takes a value.
package struct Option: Hashable, Sendable {
    package let name: String
    let letter: Character?
    /// What help calls the value. `nil` for a flag.
    let valueName: String?
    let summary: String
    let completion: Completion
    let repeats: Bool

    package init(
        _ name: String, letter: Character? = nil, value valueName: String? = nil, _ summary: String,
        completion: Completion = .nothing, repeats: Bool = false
    ) {
        self.name = name
        self.letter = letter
        self.valueName = valueName
        self.summary = summary
        self.completion = completion
        self.repeats = repeats
    }

    package var flag: String { "--\(name)" }

    var spellings: [String] { (letter.map { ["-\($0)"] } ?? []) + [flag] }

    /// `-o, --output FILE`.
    var synopsis: String { spellings.joined(separator: ", ") + (valueName.map { " \($0)" } ?? "") }
}

/// The definition of a command. Parsing, help, the man page and completions all come from these.
package struct Command: Hashable, Sendable {
    /// Empty for the program by itself; `backups save` for a subcommand.
    package let name: String
    let operands: String
    let operandCount: ClosedRange<Int>
    let completion: Completion
    /// `nil` keeps the command out of help and completions.
    let summary: String?
    let details: String
    let options: [Option]
    let examples: [String]

    package init(
        _ name: String, operands: String = "", count: ClosedRange<Int> = 0...0,
        completion: Completion = .nothing,
        summary: String?, details: String = "", options: [Option] = [], examples: [String] = []
    ) {
        self.name = name
        self.operands = operands
        operandCount = count
        self.completion = completion
        self.summary = summary
        self.details = details
        self.options = options
        self.examples = examples
    }

    var words: [String] { name.split(separator: " ").map(String.init) }

    /// `code QUERY`.
    var synopsis: String { [name, operands].filter { !$0.isEmpty }.joined(separator: " ") }
}

/// A program: its commands, and what its manual says beside them.
package struct Program: Sendable {
    package struct Group: Sendable {
        let title: String
        let commands: [Command]

        package init(_ title: String, _ commands: [Command]) {
            self.title = title
            self.commands = commands
        }
    }

    /// A list of terms, such as environment variables.
    package struct Topic: Sendable {
        let title: String
        let terms: [(term: String, meaning: String)]

        package init(_ title: String, _ terms: KeyValuePairs<String, String>) {
            self.title = title
            self.terms = terms.map { ($0, $1) }
        }
    }

    package let name: String
    package let version: String
    let summary: String
    let groups: [Group]
    let globalOptions: [Option]
    let topics: [Topic]
    /// Words that people try, and the commands that they mean.
    let synonyms: [String: String]

    package static let help = Option("help", letter: "h", "Show help")
    package static let version = Option("version", "Show the version")

    package init(
        name: String, version: String, summary: String, groups: [Group], globalOptions: [Option],
        topics: [Topic],
        synonyms: [String: String]
    ) {
        self.name = name
        self.version = version
        self.summary = summary
        self.groups = groups
        self.globalOptions = globalOptions + [Self.help, Self.version]
        self.topics = topics
        self.synonyms = synonyms
    }

    var commands: [Command] { groups.flatMap(\.commands) }

    var visibleCommands: [Command] { commands.filter { $0.summary != nil } }

    func children(of command: Command) -> [Command] {
        visibleCommands.filter { !$0.name.isEmpty && $0.words.dropLast() == command.words[...] }
    }

    /// `fob backups save`.
    func title(of command: Command) -> String { ([name] + command.words).joined(separator: " ") }
}
