import FobText

extension Program {
    /// Parses the arguments that follow the program's name.
    package func parse(_ arguments: [String]) throws -> Invocation {
        let (command, otherArguments) = try findCommand(in: expandingAlias(in: arguments))
        var invocation = Invocation(command: command)
        var remaining = otherArguments[...]
        while let argument = remaining.popFirst() {
            if argument == "--" {
                invocation.operands += remaining
                break
            }
            if Self.isOption(argument) {
                try addOption(argument, takingValueFrom: &remaining, to: &invocation)
            } else {
                invocation.operands.append(argument)
            }
        }
        // Help for a command needs no operands. Without a command, an operand is a mistyped command.
        let asksForCommandHelp = invocation.has(Self.help) && !command.name.isEmpty
        if !asksForCommandHelp { try checkOperands(of: invocation) }
        return invocation
    }

    /// The command that `words` name, for help.
    package func command(named words: [String]) throws -> Command {
        try parse(words + [Self.help.flag]).command
    }

    /// The first word, if it is where a command belongs but is none.
    package func unknownCommandWord(in arguments: [String]) -> (word: String, resemblesCommand: Bool)? {
        guard let word = indexesOfWords(in: arguments).first.map({ arguments[$0] }), aliases[word] == nil,
            !commands.contains(where: { $0.words.first == word })
        else { return nil }
        return (word, suggestion(for: word, among: topLevelCommands) != nil)
    }

    package func unknownCommandFailure(for word: String) -> Failure {
        unknownCommand(word, among: topLevelCommands)
    }

    private var topLevelCommands: [Command] { visibleCommands.filter { $0.words.count == 1 } }

    private func expandingAlias(in arguments: [String]) -> [String] {
        guard let index = indexesOfWords(in: arguments).first, let meaning = aliases[arguments[index]] else {
            return arguments
        }
        return arguments[..<index] + meaning + arguments[(index + 1)...]
    }

    /// The arguments that are neither options nor their values.
    private func indexesOfWords(in arguments: [String]) -> [Int] {
        func takesValue(_ argument: String) -> Bool {
            guard Self.isOption(argument) else { return false }
            let options = commands.flatMap(\.options).filter { $0.spellings.contains(argument) }
            return !options.isEmpty && options.allSatisfy { $0.valueName != nil }
        }
        return arguments.prefix { $0 != "--" }.indices.filter { index in
            let isOptionValue = index > 0 && takesValue(arguments[index - 1])
            return !isOptionValue && !Self.isOption(arguments[index])
        }
    }

    /// Finds the longest command that the first words name. Options may come before and between those words.
    private func findCommand(in arguments: [String]) throws -> (Command, otherArguments: [String]) {
        let wordIndexes = indexesOfWords(in: arguments)
        let words = wordIndexes.map { arguments[$0] }
        let candidates = commands.filter { words.starts(with: $0.words) }
        guard let command = candidates.max(by: { $0.name.count < $1.name.count }) else {
            throw unknownCommand(words.first ?? "", among: visibleCommands)
        }
        let commandIndexes = wordIndexes.prefix(command.words.count)
        return (command, arguments.indices.filter { !commandIndexes.contains($0) }.map { arguments[$0] })
    }

    private static func isOption(_ argument: String) -> Bool { argument.hasPrefix("-") && argument != "-" }

    /// Reads `--flag`, `--option=value` or `--option value`.
    private func addOption(
        _ argument: String, takingValueFrom remaining: inout ArraySlice<String>,
        to invocation: inout Invocation
    ) throws {
        let parts = argument.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
        let option = try option(spelled: String(parts[0]), of: invocation.command)
        let attachedValue = parts.dropFirst().first.map(String.init)
        guard let valueName = option.valueName else {
            guard attachedValue == nil else { throw Failure.usage("\(option.flag) takes no value.") }
            invocation.optionValues[option, default: []].append("")
            return
        }
        guard let value = attachedValue ?? remaining.popFirst() else {
            throw Failure.usage("\(option.flag) needs a value.", advice: "Usage: \(option.flag) \(valueName)")
        }
        guard option.repeats || !invocation.has(option) else {
            throw Failure.usage("\(option.flag) was given twice.", advice: "Give it once.")
        }
        invocation.optionValues[option, default: []].append(value)
    }

    private func option(spelled spelling: String, of command: Command) throws -> Option {
        let options = command.options + globalOptions
        if let option = options.first(where: { $0.spellings.contains(spelling) }) { return option }
        let title = title(of: command)
        let suggestion = SpellingSuggestion.nearest(to: spelling, among: options.map(\.flag))
        let help = command.name.isEmpty ? "\(name) help" : "\(title) --help"
        throw Failure.usage(
            Self.isSafeToRepeat(spelling)
                ? "'\(title)' has no option '\(spelling)'." : "'\(title)' has no such option.",
            advice: suggestion.map { "Did you mean \($0)?" } ?? "Run '\(help)' to see its options.")
    }

    private func checkOperands(of invocation: Invocation) throws {
        let command = invocation.command
        let count = invocation.operands.count
        guard !command.operandCount.contains(count) else { return }
        let subcommands = subcommands(of: command)
        if let word = invocation.operands.first, !subcommands.isEmpty {
            throw unknownCommand(word, among: subcommands)
        }
        let usage = "Usage: \(name) \(command.synopsis)"
        guard count < command.operandCount.lowerBound else {
            throw Failure.usage("Too many arguments.", advice: usage)
        }
        let missing = command.operandNames.dropFirst(count).first ?? command.operands
        // The dots of an operand that repeats, such as `FILE...`, are not part of its name.
        throw Failure.usage("Missing argument: \(missing.filter { $0 != "." }).", advice: usage)
    }

    private func suggestion(for word: String, among commands: [Command]) -> Command? {
        let intendedWord =
            synonyms[word] ?? SpellingSuggestion.nearest(to: word, among: commands.compactMap(\.words.last))
        return commands.first { $0.words.last == intendedWord }
    }

    private func unknownCommand(_ word: String, among commands: [Command]) -> Failure {
        let suggestion = suggestion(for: word, among: commands)
        return .usage(
            Self.isSafeToRepeat(word) ? "There is no command '\(word)'." : "There is no such command.",
            advice: suggestion.map { "Did you mean '\(title(of: $0))'?" }
                ?? "Run '\(name) help' to see the commands.")
    }

    /// An error repeats only a short lowercase word, because anything else may be a secret that was pasted by mistake.
    private static func isSafeToRepeat(_ argument: String) -> Bool {
        let isShort = argument.drop { $0 == "-" }.count <= 12
        return isShort && argument.allSatisfy { $0.isLowercase || $0 == "-" }
    }
}
