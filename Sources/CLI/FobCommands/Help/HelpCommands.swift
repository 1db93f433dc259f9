import FobCommandLine
import FobText

private let shells = CompletionShell.allCases.map(\.rawValue)

extension CommandHandler {
    static let help = CommandHandler(
        Command(
            "help", operands: "[COMMAND]", count: 0...3, summary: "List every command, or show help for one")
    ) {
        try $0.console.write(Fob.program.help(for: Fob.program.command(named: $0.arguments.operands)))
    }

    static let completions = CommandHandler(
        Command(
            "completions", operands: "SHELL", count: 1...1, completion: .words(shells),
            summary: "Print completions for \(shells.formattedAsList(.or))",
            examples: ["source <(fob completions bash)"])
    ) { context in
        guard let shell = CompletionShell(rawValue: context.arguments.operands[0]) else {
            throw Failure.usage("The shell must be \(shells.formattedAsList(.or)).")
        }
        try context.console.write(Fob.program.completions(for: shell))
    }

    static let manual = CommandHandler(
        Command("manual", summary: "Print the man page", examples: ["fob manual | man -l -"])
    ) {
        try $0.console.write(Fob.program.manPage)
    }
}
