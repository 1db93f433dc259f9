import FobAccounts
import FobCommandLine
import FobLinux
import FobLucky
import FobSession
import FobTerminal
import FobText
import FobVault

private let groupings = PatternKind.Grouping.allCases.map(\.rawValue)

extension Option {
    static let groupBy = Option(
        "by", value: "GROUPING", "Group by tier (the default) or by family", completion: .words(groupings))
}

extension CommandHandler {
    static let kinds = CommandHandler(
        Command(
            "kinds", summary: "List the kinds of lucky code, and which are chosen",
            details: """
                Fob forecasts, marks, collects and sends notifications for only the chosen kinds. A code has one kind, \
                the first of these that fits: \(PatternKind.all.map(\.name).joined(separator: ", ")).
                """,
            options: [.groupBy])
    ) { context in
        // Without a vault, this lists the default choices.
        let preferences =
            try context.session.store.isNew
            ? LuckyPreferences() : context.session.unlock().recordsWithoutAccounts().luckyPreferences
        let groups = try context.grouping().groups
        // All groups are laid out as one table, so that their columns line up.
        var rows = StyledLine.table(
            groups.flatMap(\.kinds).map { kind in
                [
                    preferences.isChosen(kind) ? StyledLine("  on", .success) : StyledLine("  off", .dim),
                    StyledLine(kind.name, .accent), StyledLine(kind.example, .bold),
                    StyledLine(TimeFormat.duration(kind.meanWait), .dim), StyledLine(kind.summary),
                ]
            })[...]
        let lines = groups.flatMap { group -> [StyledLine] in
            [StyledLine(group.title, .bold)] + group.kinds.compactMap { _ in rows.popFirst() } + [""]
        }
        let footnote = StyledLine(
            "Each time is the average wait for one account. Choose kinds with 'fob kinds on' and 'fob kinds off'.",
            .dim)
        try context.printResult(
            lines + [footnote],
            json: .array(PatternKind.all.map { $0.json.adding(["chosen": preferences.isChosen($0)]) }))
    }

    static let kindsOn = settingKinds(
        "kinds on", summary: "Turn kinds of lucky code on", to: true, example: "palindrome")
    static let kindsOff = settingKinds(
        "kinds off", summary: "Turn kinds of lucky code off", to: false, example: "rare physics")
    static let resetKinds = settingKinds(
        "kinds reset", summary: "Go back to the default: ultra-rare and rare kinds", to: nil, example: "all")

    /// - Parameter isChosen: The new choice, or `nil` for each kind's default.
    private static func settingKinds(_ name: String, summary: String, to isChosen: Bool?, example: String)
        -> CommandHandler
    {
        let tiers = PatternKind.Tier.allCases.map(\.rawValue).formattedAsList(.or)
        let families = PatternKind.Family.allCases.map(\.rawValue).formattedAsList(.or)
        return CommandHandler(
            Command(
                name, operands: "KIND...", count: .oneOrMore, completion: .words(PatternKind.selectors),
                summary: summary,
                details: "KIND is a kind, a tier (\(tiers)), a family (\(families)) or all.",
                examples: ["fob \(name) \(example)"])
        ) { context in
            let kinds = try PatternKind.parse(context.arguments.operands)
            let chosen = try context.session.unlock().update { records in
                records.luckyPreferences.set(kinds, chosen: isChosen)
                return PatternKind.all.filter(records.luckyPreferences.isChosen)
            }
            let total = PatternKind.all.count
            try context.printResult(
                [
                    plural(
                        chosen.count, one: "1 of \(total) kinds is chosen.",
                        other: "\(chosen.count) of \(total) kinds are chosen.")
                ],
                json: ["chosen": chosen.map(\.name)])
        }
    }
}

extension Context {
    func grouping() throws -> PatternKind.Grouping {
        guard let grouping = PatternKind.Grouping(rawValue: arguments[.groupBy] ?? "tier") else {
            throw Failure.usage("--by must be \(groupings.formattedAsList(.or)).")
        }
        return grouping
    }
}

extension PatternKind {
    /// The kinds that arguments name. An argument may list several kinds, tiers or families, separated by commas.
    static func parse(_ arguments: [String]) throws -> [PatternKind] {
        let words = arguments.flatMap { $0.split(separator: ",", omittingEmptySubsequences: false) }.map(
            String.init)
        return try words.flatMap { word in
            let kinds = matching(word)
            guard kinds.isEmpty else { return kinds }
            let suggestion = word.isEmpty ? nil : SpellingSuggestion.nearest(to: word, among: selectors)
            throw Failure.usage(
                "There is no such kind.",
                advice: suggestion.map { "Did you mean \($0)?" } ?? "Run 'fob kinds' to see them.")
        }
    }
}
