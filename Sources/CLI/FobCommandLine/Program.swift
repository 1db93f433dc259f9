/// A program's commands, and the other sections of its manual.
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

        package init(_ title: String, terms: [(term: String, meaning: String)]) {
            self.title = title
            self.terms = terms
        }

        package init(_ title: String, _ terms: KeyValuePairs<String, String>) {
            self.init(title, terms: terms.map { ($0, $1) })
        }
    }

    package let name: String
    package let version: String
    let summary: String
    let groups: [Group]
    let globalOptions: [Option]
    let topics: [Topic]
    /// Words that stand for a command, each with the arguments that replace it.
    let aliases: [String: [String]]
    /// Words that are not commands, each with the command to suggest for it.
    let synonyms: [String: String]

    package static let help = Option("help", letter: "h", "Show help")
    package static let version = Option("version", "Show the version")

    package init(
        name: String, version: String, summary: String, groups: [Group], globalOptions: [Option],
        topics: [Topic],
        aliases: [String: [String]], synonyms: [String: String]
    ) {
        self.name = name
        self.version = version
        self.summary = summary
        self.groups = groups
        self.globalOptions = globalOptions + [Self.help, Self.version]
        self.topics = topics
        self.aliases = aliases
        self.synonyms = synonyms
    }

    var commands: [Command] { groups.flatMap(\.commands) }

    var visibleCommands: [Command] { commands.filter { $0.summary != nil } }

    func subcommands(of command: Command) -> [Command] {
        visibleCommands.filter { !$0.name.isEmpty && $0.words.dropLast() == command.words[...] }
    }

    /// The command as it is typed, such as `fob backups save`.
    func title(of command: Command) -> String { ([name] + command.words).joined(separator: " ") }
}
