import FobCommandLine
import FobSession
import FobTerminal
import FobText

private let reset = Option("reset", "Reset the setting to its default")
private let names = Setting.all.map(\.name)

extension CommandHandler {
    static let config = CommandHandler(
        Command(
            "config", operands: "[NAME [VALUE]]", count: 0...2, completion: .words(names),
            summary: "Show or change settings",
            topic: Program.Topic(
                "Settings",
                terms: Setting.all.map { ($0.name, "\($0.summary) (default: \($0.defaultValue))") }),
            options: [reset], examples: ["fob config", "fob config clipboard-timeout 10"])
    ) { context in
        let operands = context.arguments.operands
        let shouldReset = context.arguments.has(reset)
        guard !shouldReset || operands.count == 1 else {
            throw Failure.usage("--reset takes the name of one setting, and no value.")
        }
        guard let name = operands.first else {
            let values = try Setting.all.map { (setting: $0, value: try context.session.value(of: $0)) }
            return try context.printResult(
                StyledLine.table(
                    values.map {
                        [StyledLine($0.name), StyledLine($1, .bold), StyledLine($0.summary, .dim)]
                    }),
                json: .object(values.map { JSON.Member($0.name, .string($1)) }))
        }
        guard let setting = Setting.all.first(where: { $0.name == name }) else {
            let suggestion = SpellingSuggestion.nearest(to: name, among: names)
            throw Failure.usage(
                "There is no such setting.",
                advice: suggestion.map { "Did you mean \($0)?" } ?? "Choose \(names.formattedAsList(.or)).")
        }
        let value = try operands.dropFirst().first.map(setting.canonical)
        if shouldReset || value != nil { try context.session.set(setting, to: value) }
        if value == "on", !setting.caution.isEmpty { context.console.warn(Message(setting.caution)) }
        let current = try context.session.value(of: setting)
        try context.printResult([StyledLine(current)], json: [setting.name: current])
    }
}
