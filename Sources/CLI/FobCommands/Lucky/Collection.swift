import FobAccounts
import FobCommandLine
import FobLinux
import FobLucky
import FobSession
import FobTerminal
import FobText
import FobVault

extension CommandHandler {
    static let collection = CommandHandler(
        Command(
            "collection", operands: "[KIND...]", count: .anyNumber, completion: .words(PatternKind.selectors),
            summary: "Show the lucky codes that you have collected",
            details: """
                To collect a code of a chosen kind, get or copy it while it is current, or click its notification. The \
                kinds that you still lack are shown too. Name a kind to see all of its codes.
                """,
            options: [.groupBy])
    ) { context in
        let namedKinds = try PatternKind.parse(context.arguments.operands)
        let grouping = try context.grouping()
        let vault = try context.session.unlock()
        do { try vault.collectClicks() } catch {
            context.console.warn("Some codes that you clicked have not been collected yet. \(error)")
        }
        let pages = try LuckyCollection(vault.records()).pages.filter {
            namedKinds.isEmpty || namedKinds.contains($0.kind)
        }
        let heading = plural(
            pages.count, one: "\(pages.collectedCount) of 1 kind collected",
            other: "\(pages.collectedCount) of \(pages.count) kinds collected")
        var lines = [StyledLine(heading, .bold)]
        for group in grouping.groups {
            let groupPages = pages.filter { group.kinds.contains($0.kind) }
            guard !groupPages.isEmpty else { continue }
            lines += ["", StyledLine(group.title, .bold) + StyledLine("  \(groupPages.score)", .dim)]
            lines += groupPages.flatMap { $0.lines(codeLimit: namedKinds.isEmpty ? 3 : .max) }
        }
        try context.printResult(lines, json: .array(pages.map(\.json)))
    }
}

extension LuckyCollection.Page {
    fileprivate func lines(codeLimit: Int) -> [StyledLine] {
        let nameWidth = 25
        guard !collectedCodes.isEmpty else {
            let name = StyledLine("  · \(kind.name)", .dim)
            return [name.padded(to: nameWidth) + StyledLine("\(kind.summary), like \(kind.example)", .dim)]
        }
        let name = StyledLine("  ✦ ", .lucky) + StyledLine(kind.name, .accent)
        var lines = [name.padded(to: nameWidth) + StyledLine(kind.summary)]
        for collected in collectedCodes.prefix(codeLimit) {
            let details = StyledLine("  \(TimeFormat.local(collected.time))  \(collected.accountLabel)")
            lines.append(.spaces(6) + StyledLine(Code.grouped(collected.code), .bold) + details)
        }
        if collectedCodes.count > codeLimit {
            lines.append(
                StyledLine(
                    "      and \((collectedCodes.count - codeLimit).withThousandsSeparators) more", .dim))
        }
        return lines
    }
}
