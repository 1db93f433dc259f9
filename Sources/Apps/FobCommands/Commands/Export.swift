import FobCommandLine
import FobSession
import FobSupport
import FobTerminal
import FobTransfer
import FobVault

private let formats = ExportFormat.allCases.map(\.rawValue)
private let format = Option("format", value: "FORMAT", formats.listed("or"), completion: .words(formats))
private let since = Option("since", value: "TIME", "Only accounts added from this time on")
private let output = Option(
    "output", letter: "o", value: "FILE", "Write to this file, which only you can read", completion: .files)

extension Action {
    static let export = Action(
        Command(
            "export", operands: "[QUERY]", count: .anyNumber, summary: "Write accounts out, secrets included",
            details: "The result is not encrypted. For an encrypted copy, use 'fob backups save'.",
            options: [format, since, output], examples: ["fob export --format uris --output accounts.txt"])
    ) { context in
        let arguments = context.arguments
        guard
            let format = ExportFormat(
                rawValue: arguments[format]?.lowercased() ?? (arguments.has(.json) ? "json" : ""))
        else {
            throw Failure.usage("Choose a format: --format \(formats.listed("or")).")
        }
        let (since, path) = (
            try context.time(since) ?? 0, context.path(output).flatMap { $0.description == "-" ? nil : $0 }
        )
        if let path { try context.checkDestination(path) }

        let list = try context.session.authenticate().vault.accountRecords().accounts
        let accounts = context.query.filter(list.active).filter { $0.addedAt >= since }
        guard !accounts.isEmpty || context.query.isEmpty else { throw Failure.noAccountMatches }
        let text = format.text(of: accounts.map(\.entry))
        if let path {
            try path.save(Array(text.utf8))
            try context.finish(
                ["Exported \(accounts.count.counted("account")) to \(path)"],
                json: ["path": path.description, "count": accounts.count])
        } else {
            try context.console.write(text)
        }
        context.console.warn(
            "This export is not encrypted: whoever reads it can make your codes. Delete it after use.")
        if let notice = list.unreadableNotice { throw Failure(notice, reason: .doneInPart) }
    }
}
