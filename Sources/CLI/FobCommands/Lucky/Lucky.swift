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
    "kind", value: "K", "A kind, a tier, a family or all, instead of the chosen kinds",
    completion: .words(PatternKind.selectors), repeats: true)
private let limit = Option("limit", value: "N", "Stop after this many (10); 0 gives all")
private let threads = Option("threads", value: "N", "Use this many cores, not all")
private let count = Option("count", "Only count each kind")
private let kernel = Option("kernel", value: "NAME", "avx512, avx2 or baseline, instead of the fastest")

extension CommandHandler {
    static let lucky = CommandHandler(
        Command(
            "lucky", operands: "[QUERY]", count: .anyNumber, summary: "See which lucky codes are coming",
            details: """
                It looks up to 1,000 years ahead, or a million steps with --count or --limit 0. 'fob kinds' lists the \
                kinds. These are your real future codes, so keep them to yourself.
                """,
            options: [from, steps, kind, limit, threads, count, kernel],
            examples: ["fob lucky", "fob lucky --kind pi --limit 1", "fob lucky github --kind all --count"])
    ) { context in
        let arguments = context.arguments
        let most = try context.number(limit, in: 0...Int.max) ?? (arguments.has(count) ? 0 : 10)
        guard most == 0 || !arguments.has(count) else {
            throw Failure.usage("--count has no limit. Give --steps instead.")
        }
        let request = try ScanOptions(
            kinds: arguments.has(kind) ? Set(PatternKind.parse(arguments.values(of: kind))) : nil,
            start: context.time(from),
            steps: context.number(steps, in: 1...ScanOptions.stepLimit), stopsEarly: most > 0,
            threads: context.number(threads, in: 1...1024), kernel: arguments[kernel].map(Kernel.init(named:))
        )

        let records = try context.session.unlock().accountRecords()
        let accounts = context.query.filter(records.accounts.active)
        guard !accounts.isEmpty || context.query.isEmpty else { throw Failure.noAccountMatches }
        let scan = try request.makeScan(
            of: accounts, preferences: records.luckyPreferences, now: context.clock.now)
        if scan.accounts.isEmpty {
            context.console.inform("No time-based account has codes of a length that those kinds come in.")
        }
        try arguments.has(count)
            ? context.printTotals(of: scan) : context.printHits(of: scan, limit: most == 0 ? .max : most)
    }
}

extension PatternKind {
    static func parse(_ words: [String]) throws -> [PatternKind] {
        try words.flatMap { $0.split(separator: ",", omittingEmptySubsequences: false) }.map(String.init)
            .flatMap { word in
                let kinds = matching(word)
                guard kinds.isEmpty else { return kinds }
                let advice = SpellingSuggestion.nearest(
                    to: word, among: word.isEmpty ? [] : PatternKind.selectors
                ).map {
                    "Did you mean \($0)?"
                }
                throw Failure.usage("There is no such kind. \(advice ?? "Run 'fob kinds' to see them.")")
            }
    }
}

extension Context {
    fileprivate func printTotals(of scan: Scan) throws {
        var (tally, bar) = (HitCounts(), TerminalProgressBar(environment: environment))
        for stretch in scan.blockingBatches {
            tally.add(stretch.hits)
            bar.show(stretch.progress, stretch.label)
        }
        bar.clear()
        let totals = scan.kinds.map { (name: $0.name, count: tally[$0]) }
        let width = totals.map(\.count.withThousandsSeparators.count).max() ?? 0
        try printResult(
            totals.map {
                .spaces(width - $0.count.withThousandsSeparators.count)
                    + StyledLine($0.count.withThousandsSeparators, .bold) + "  \($0.name)"
            },
            json: .object(totals.map { JSON.Member($0.name, $0.count.json) }))
    }

    fileprivate func printHits(of scan: Scan, limit: Int) throws {
        var (printed, list, bar) = (0, JSON.ArrayWriter(), TerminalProgressBar(environment: environment))
        let (now, kindWidth) = (clock.now, scan.kinds.map(\.name.count).max() ?? 0)
        let codeWidth = (scan.accounts.map(\.generator.digits).max() ?? 0) + 1
        for stretch in scan.blockingBatches {
            let sightings = try stretch.hits.prefix(limit - printed).map(scan.match)
            printed += sightings.count
            if !sightings.isEmpty { bar.clear() }
            if arguments.has(.json) {
                try console.write(sightings.map { list.adding($0.json) }.joined())
            } else {
                try console.print(
                    sightings.map {
                        StyledLine(TimeFormat.local($0.time) + "  ")
                            + StyledLine($0.relativeTime(from: now), .dim).padded(to: 16)
                            + StyledLine(Code.grouped($0.code), .bold).padded(to: codeWidth + 2)
                            + StyledLine($0.kind.name, .accent).padded(to: kindWidth + 2)
                            + StyledLine("1 in \($0.odds.withThousandsSeparators)  ", .dim).padded(to: 16)
                            + StyledLine($0.account.label)
                    })
            }
            guard printed < limit else { break }
            bar.show(max(stretch.progress, Double(printed) / Double(limit)), stretch.label)
        }
        bar.clear()
        if arguments.has(.json) { try console.write(list.closingText + "\n") }
        if printed == 0, !scan.accounts.isEmpty {
            console.inform("There is none in \(scan.stepCount.counted("code")).")
        }
    }
}

extension Scan.Batch {
    fileprivate var label: String { "up to \(TimeFormat.local(end).prefix(10))" }
}
