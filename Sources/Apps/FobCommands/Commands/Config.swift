import FobCommandLine
import FobSession
import FobSupport
import FobTerminal
import FobVault

private let reset = Option("reset", "Go back to the setting's default")
private let names = Setting.all.map(\.name)

extension Action {
    static let config = Action(
        Command(
            "config", operands: "[NAME [VALUE]]", count: 0...2, completion: .words(names),
            summary: "Show or change settings",
            details: Setting.all.map { "\($0.name) (\($0.defaultValue)): \($0.summary)." }.joined(
                separator: " "),
            options: [reset], examples: ["fob config", "fob config clipboard-timeout 10"])
    ) { context in
        let (operands, resets) = (context.arguments.operands, context.arguments.has(reset))
        guard !resets || operands.count == 1 else {
            throw Failure.usage("--reset takes a setting's name alone.")
        }
        guard let name = operands.first else {
            let settings = try context.session.unlock().accountRecords().settings
            return try context.finish(
                Line.table(
                    Setting.all.map {
                        [Line($0.name), Line(settings[$0], .strong), Line($0.summary, .faint)]
                    }),
                json: json(Setting.all, in: settings))
        }
        guard let setting = Setting.all.first(where: { $0.name == name }) else {
            let advice = Spelling.nearest(to: name, among: names).map { "Did you mean \($0)?" }
            throw Failure.usage("There is no such setting. \(advice ?? "Choose \(names.listed("or")).")")
        }
        let value = try operands.dropFirst().first.map(setting.canonical)
        let vault = try context.session.unlock()
        if resets || value != nil { try vault.update { try $0.settings.set(setting, to: value) } }
        let settings = try vault.accountRecords().settings
        try context.finish([Line(settings[setting])], json: json([setting], in: settings))
    }
}

private func json(_ chosen: [Setting], in settings: Settings) -> JSON {
    .object(chosen.map { JSON.Member($0.name, .string(settings[$0])) })
}
