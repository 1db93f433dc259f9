import FobAccounts
import FobCommandLine
import FobLinux
import FobLucky
import FobSession
import FobTerminal
import FobText
import FobVault

private let groupings = PatternKind.Grouping.allCases.map(\.rawValue)
private let by = Option(
    "by", value: "GROUPING", "Group by tier (the default) or by family", completion: .words(groupings))

extension CommandHandler {
    static let kinds = CommandHandler(
        Command(
            "kinds", summary: "List the kinds of lucky code, and which are chosen",
            details: """
                Chosen kinds are forecast, marked, caught and notified. A code has one kind, the first of these that \
                fits: \(PatternKind.all.map(\.name).joined(separator: ", ")).
                """,
            options: [by])
    ) { context in
        // The table is worth reading before there is a vault.
        let choices =
            try context.session.store.isNew
            ? LuckyPreferences() : context.session.unlock().settingsRecords().luckyPreferences
        let groups = try context.grouping().groups
        let rows = StyledLine.table(
            groups.flatMap(\.kinds).map { kind in
                [
                    choices.isChosen(kind) ? StyledLine("  on", .success) : StyledLine("  off", .dim),
                    StyledLine(kind.name, .accent),
                    StyledLine(kind.example, .bold), StyledLine(TimeFormat.duration(kind.meanWait), .dim),
                    StyledLine(kind.summary),
                ]
            })
        var rest = rows[...]
        let lines = groups.flatMap { group -> [StyledLine] in
            [StyledLine(group.title, .bold)] + group.kinds.compactMap { _ in rest.popFirst() } + [""]
        }
        try context.printResult(
            lines + [
                StyledLine(
                    "Times are mean waits for one account. Choose kinds with 'fob kinds on' and 'fob kinds off'.",
                    .dim)
            ],
            json: .array(PatternKind.all.map { $0.json.adding(["chosen": choices.isChosen($0)]) }))
    }

    static let chooseKinds = choosing("on", "Choose kinds of lucky code", true, example: "palindrome")
    static let dropKinds = choosing(
        "off", "Stop caring about kinds of lucky code", false, example: "rare physics")
    static let resetKinds = choosing(
        "reset", "Go back to the default: ultra-rare and rare kinds", nil, example: "all")

    private static func choosing(_ verb: String, _ summary: String, _ isChosen: Bool?, example: String)
        -> CommandHandler
    {
        CommandHandler(
            Command(
                "kinds \(verb)", operands: "K...", count: .oneOrMore,
                completion: .words(PatternKind.selectors),
                summary: summary,
                details:
                    "K is a kind, a tier (\(PatternKind.Tier.allCases.map(\.rawValue).formattedAsList("or"))), a family (\(PatternKind.Family.allCases.map(\.rawValue).formattedAsList("or"))) or all.",
                examples: ["fob kinds \(verb) \(example)"])
        ) { context in
            let kinds = try PatternKind.parse(context.arguments.operands)
            let chosen = try context.session.unlock().update { records in
                records.luckyPreferences.set(kinds, chosen: isChosen)
                return PatternKind.all.filter(records.luckyPreferences.isChosen)
            }
            try context.printResult(
                ["\(chosen.count) of \(PatternKind.all.count) kinds are chosen."],
                json: ["chosen": chosen.map(\.name)])
        }
    }

    static let collection = CommandHandler(
        Command(
            "collection", operands: "[K...]", count: .anyNumber, completion: .words(PatternKind.selectors),
            summary: "Show the lucky codes that you have caught, and the gaps",
            details: """
                Catch a code of a chosen kind by fetching or copying it while it is current, or by clicking its \
                notification. Name a kind to see all of its codes.
                """,
            options: [by])
    ) { context in
        let (named, grouping) = try (PatternKind.parse(context.arguments.operands), context.grouping())
        let vault = try context.session.unlock()
        do { try vault.collectClicks() } catch {
            context.console.warn("Some clicks are not collected yet. \(error)")
        }
        let pages = try LuckyCollection(vault.records()).pages.filter {
            named.isEmpty || named.contains($0.kind)
        }
        var lines = [StyledLine("\(pages.score) kinds caught", .bold)]
        for group in grouping.groups {
            let own = pages.filter { group.kinds.contains($0.kind) }
            guard !own.isEmpty else { continue }
            lines += ["", StyledLine(group.title, .bold) + StyledLine("  \(own.score)", .dim)]
            lines += own.flatMap { $0.lines(most: named.isEmpty ? 3 : .max) }
        }
        try context.printResult(lines, json: .array(pages.map(\.json)))
    }
}

extension Context {
    fileprivate func grouping() throws -> PatternKind.Grouping {
        guard let grouping = PatternKind.Grouping(rawValue: arguments[by] ?? "tier") else {
            throw Failure.usage("--by must be \(groupings.formattedAsList("or")).")
        }
        return grouping
    }
}

extension LuckyCollection.Page {
    fileprivate func lines(most: Int) -> [StyledLine] {
        guard !catches.isEmpty else {
            return [
                StyledLine("  · \(kind.name)", .dim).padded(to: 25)
                    + StyledLine("\(kind.summary), like \(kind.example)", .dim)
            ]
        }
        let more =
            catches.count > most
            ? [StyledLine("      and \((catches.count - most).withThousandsSeparators) more", .dim)] : []
        return [
            (StyledLine("  ✦ ", .lucky) + StyledLine(kind.name, .accent)).padded(to: 25)
                + StyledLine(kind.summary)
        ]
            + catches.prefix(most).map {
                "      " + StyledLine(Code.grouped($0.code), .bold)
                    + "  \(TimeFormat.local($0.time))  \($0.accountLabel)"
            } + more
    }
}
