import FobAccounts
import FobCommandLine
import FobLinux
import FobLucky
import FobOTP
import FobSession
import FobTerminal
import FobText
import FobVault

private let from = Option("from", value: "TIME", "Start at this time instead of now")
private let steps = Option("steps", value: "N", "Look at this many codes of each account")
private let kind = Option(
    "kind", value: "KIND", "Look for a kind, a tier, a family or all, instead of the chosen kinds",
    completion: .words(PatternKind.selectors), repeats: true)
private let limit = Option(
    "limit", value: "N", "Stop after this many lucky codes; the default is 10, and 0 means no limit")
private let threads = Option("threads", value: "N", "Use this many cores instead of all")
private let count = Option("count", "Print only a total for each kind")
private let kernel = Option("kernel", value: "NAME", "Use avx512, avx2 or baseline instead of the fastest")

extension CommandHandler {
    static let lucky = CommandHandler(
        Command(
            "lucky", operands: "[QUERY]", count: .anyNumber, summary: "See which lucky codes are coming",
            details: """
                It looks up to 1,000 years ahead, or a million steps with --count or --limit 0. 'fob kinds' lists the \
                kinds. These are your real future codes, so keep them secret.
                """,
            options: [from, steps, kind, limit, threads, count, kernel],
            examples: ["fob lucky", "fob lucky --kind pi --limit 1", "fob lucky github --kind all --count"])
    ) { context in
        let arguments = context.arguments
        let matchLimit = try context.number(limit, in: 0...Int.max) ?? (arguments.has(count) ? 0 : 10)
        guard matchLimit == 0 || !arguments.has(count) else {
            throw Failure.usage("--limit does not apply to --count.", advice: "Use --steps instead.")
        }
        let scanOptions = try ScanOptions(
            kinds: arguments.has(kind) ? Set(PatternKind.parse(arguments.values(of: kind))) : nil,
            start: context.time(from),
            steps: context.number(steps, in: 1...ScanOptions.stepLimit), stopsEarly: matchLimit > 0,
            threads: context.number(threads, in: 1...1024), kernel: arguments[kernel].map(Kernel.init(named:))
        )

        let records = try context.session.unlock().accountRecords()
        let accounts = context.query.filter(records.accounts.active)
        guard !accounts.isEmpty || context.query.isEmpty else { throw Failure.noAccountMatches }
        let scan = try scanOptions.makeScan(
            of: accounts, preferences: records.luckyPreferences, now: context.clock.now)
        if scan.accounts.isEmpty {
            context.console.inform("No time-based account has codes of the right length for those kinds.")
        }
        if arguments.has(count) {
            try context.printTotals(of: scan)
        } else {
            try context.printMatches(of: scan, limit: matchLimit == 0 ? .max : matchLimit)
        }
    }
}

extension Context {
    fileprivate func printTotals(of scan: Scan) throws {
        var counts = HitCounts()
        var bar = TerminalProgressBar(environment: environment)
        for batch in scan.blockingBatches {
            counts.add(batch.hits)
            bar.show(batch.progress, batch.progressLabel)
        }
        bar.clear()
        let totals = scan.kinds.map { (name: $0.name, count: counts[$0]) }
        let width = totals.map(\.count.withThousandsSeparators.count).max() ?? 0
        try printResult(
            totals.map {
                .spaces(width - $0.count.withThousandsSeparators.count)
                    + StyledLine($0.count.withThousandsSeparators, .bold) + "  \($0.name)"
            },
            json: .object(totals.map { JSON.Member($0.name, $0.count.json) }))
    }

    fileprivate func printMatches(of scan: Scan, limit: Int) throws {
        var printedCount = 0
        var jsonArray = JSON.ArrayWriter()
        var bar = TerminalProgressBar(environment: environment)
        let now = clock.now
        let kindWidth = scan.kinds.map(\.name.count).max() ?? 0
        let codeWidth = (scan.accounts.map(\.generator.digits).max() ?? 0) + 1
        for batch in scan.blockingBatches {
            let matches = try batch.hits.prefix(limit - printedCount).map(scan.match)
            printedCount += matches.count
            if !matches.isEmpty { bar.clear() }
            if arguments.has(.json) {
                try console.write(matches.map { jsonArray.adding($0.json) }.joined())
            } else {
                try console.print(
                    matches.map {
                        StyledLine(TimeFormat.local($0.time) + "  ")
                            + StyledLine($0.relativeTime(from: now), .dim).padded(to: 16)
                            + StyledLine(Code.grouped($0.code), .bold).padded(to: codeWidth + 2)
                            + StyledLine($0.kind.name, .accent).padded(to: kindWidth + 2)
                            + StyledLine("1 in \($0.odds.withThousandsSeparators)  ", .dim).padded(to: 16)
                            + StyledLine($0.account.label)
                    })
            }
            guard printedCount < limit else { break }
            bar.show(max(batch.progress, Double(printedCount) / Double(limit)), batch.progressLabel)
        }
        bar.clear()
        if arguments.has(.json) { try console.write(jsonArray.closingText + "\n") }
        if printedCount == 0, !scan.accounts.isEmpty {
            console.inform(
                plural(
                    scan.stepCount, one: "No lucky code was found in 1 code.",
                    other: "No lucky code was found in \(scan.stepCount.withThousandsSeparators) codes."))
        }
    }
}

extension Scan.Batch {
    fileprivate var progressLabel: String { "up to \(TimeFormat.local(end).prefix(10))" }
}
