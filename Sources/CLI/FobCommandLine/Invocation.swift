import FobText

/// A command line that has been understood.
package struct Invocation: Sendable {
    package let command: Command
    package fileprivate(set) var operands: [String] = []
    fileprivate var given: [Option: [String]] = [:]

    package func has(_ option: Option) -> Bool { given[option] != nil }

    package subscript(option: Option) -> String? { given[option]?.first }

    package func values(of option: Option) -> [String] { given[option] ?? [] }

    /// Throws if more than one of `options` was given.
    package func requireAtMostOne(of options: Option...) throws {
        let clashing = options.filter(has).map(\.flag)
        guard clashing.count <= 1 else {
            throw Failure.usage("\(clashing.formattedAsList("and")) do not go together. Choose one.")
        }
    }
}

extension Program {
    /// Errors repeat only what is too short to be a secret that was pasted in the wrong place.
    package func parse(_ arguments: [String]) throws -> Invocation {
        var (invocation, rest) = try split(arguments)
        let command = invocation.command
        while let argument = rest.popFirst() {
            if argument == "--" {
                invocation.operands += rest
                break
            }
            guard Self.isOption(argument) else {
                invocation.operands.append(argument)
                continue
            }
            let parts = argument.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(
                String.init)
            let option = try option(spelled: parts[0], of: command)
            var value = parts.dropFirst().first
            if let valueName = option.valueName {
                value = value ?? rest.popFirst()
                guard value != nil else {
                    throw Failure.usage("\(option.flag) needs a value: \(option.flag) \(valueName).")
                }
                guard option.repeats || !invocation.has(option) else {
                    throw Failure.usage("\(option.flag) was given twice. Give it once.")
                }
            } else if value != nil {
                throw Failure.usage("\(option.flag) takes no value.")
            }
            invocation.given[option, default: []].append(value ?? "")
        }
        if !invocation.has(Self.help) || command.name.isEmpty { try checkOperands(of: invocation) }
        return invocation
    }

    /// The command that `words` name, for help.
    package func command(named words: [String]) throws -> Command {
        try parse(words + [Self.help.flag]).command
    }

    /// Takes the command's words out of `arguments`. Options can come before them.
    private func split(_ arguments: [String]) throws -> (Invocation, ArraySlice<String>) {
        let options = commands.flatMap(\.options)
        func takesValue(_ argument: String) -> Bool {
            guard Self.isOption(argument),
                case let named = options.filter({ $0.spellings.contains(argument) })
            else { return false }
            return !named.isEmpty && named.allSatisfy { $0.valueName != nil }
        }
        let places = arguments.prefix { $0 != "--" }.indices.filter {
            !Self.isOption(arguments[$0]) && ($0 == 0 || !takesValue(arguments[$0 - 1]))
        }
        let words = places.map { arguments[$0] }
        guard
            let command = commands.filter({ words.starts(with: $0.words) }).max(by: {
                $0.name.count < $1.name.count
            })
        else { throw unknownCommand(words.first ?? "", among: visibleCommands) }
        let taken = places.prefix(command.words.count)
        return (
            Invocation(command: command),
            arguments.indices.filter { !taken.contains($0) }.map { arguments[$0] }[...]
        )
    }

    private static func isOption(_ argument: String) -> Bool { argument.hasPrefix("-") && argument != "-" }

    private func option(spelled spelling: String, of command: Command) throws -> Option {
        let options = command.options + globalOptions
        if let option = options.first(where: { $0.spellings.contains(spelling) }) { return option }
        let advice = SpellingSuggestion.nearest(to: spelling, among: options.map(\.flag)).map {
            "Did you mean \($0)?"
        }
        throw Failure.usage(
            Message(
                "'\(title(of: command))' has no \(Self.mention("option", spelling)). "
                    + (advice ?? "Run '\(title(of: command)) --help' to see its options.")))
    }

    private func checkOperands(of invocation: Invocation) throws {
        let command = invocation.command
        guard !command.operandCount.contains(invocation.operands.count) else { return }
        if let word = invocation.operands.first, case let children = children(of: command), !children.isEmpty
        {
            throw unknownCommand(word, among: children)
        }
        let problem =
            invocation.operands.count < command.operandCount.lowerBound
            ? "Something is missing" : "Too many arguments"
        throw Failure.usage("\(problem). Usage: \(name) \(command.synopsis)")
    }

    private func unknownCommand(_ word: String, among commands: [Command]) -> Failure {
        let lastWord =
            synonyms[word] ?? SpellingSuggestion.nearest(to: word, among: commands.compactMap(\.words.last))
        let advice = commands.first { $0.words.last == lastWord }.map { "Did you mean '\(title(of: $0))'?" }
        return .usage(
            "There is no \(Self.mention("command", word)). \(advice ?? "Run '\(name) help' to see the commands.")"
        )
    }

    private static func mention(_ noun: String, _ word: String) -> String {
        let isPlainWord =
            word.drop { $0 == "-" }.count <= 12 && word.allSatisfy { $0.isLowercase || $0 == "-" }
        return isPlainWord ? "\(noun) '\(word)'" : "such \(noun)"
    }
}
