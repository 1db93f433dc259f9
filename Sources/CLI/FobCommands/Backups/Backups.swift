import FobCommandLine
import FobLinux
import FobMaintenance
import FobSession
import FobTerminal
import FobText
import FobVault

private let purged = Option("purged", "Also restore what has been purged since the backup")

extension CommandHandler {
    static let backups = CommandHandler(
        Command(
            "backups", summary: "List the automatic backups",
            details: """
                Fob makes one after every change. It keeps the last ten, and one from each recent hour, day, week and \
                month. They are on the same disk as the vault, so also save one elsewhere with 'fob backups save'. \
                While the vault is unlocked, it also says how many accounts each holds, and what changed.
                """)
    ) { context in
        let backups = try context.session.backupSummaries()
        try context.printResult(
            StyledLine.table(
                backups.map { summary in
                    let description = [summary.accountCountText, summary.changes?.text].compactMap(\.self)
                    return [
                        StyledLine(summary.backup.name),
                        StyledLine(TimeFormat.local(summary.backup.time), .dim),
                        StyledLine(ByteSize.formatted(summary.size), .dim),
                        summary.problem.map { StyledLine($0, .error) } ?? StyledLine("intact", .success),
                    ] + description.map { StyledLine($0) }
                }),
            json: backups.map(\.json).json)
        if backups.isEmpty { context.console.inform("There are no backups yet.") }
    }

    static let saveBackup = CommandHandler(
        Command(
            "backups save", operands: "FILE", count: 1...1, completion: .files,
            summary: "Save an encrypted backup to a file",
            details: "The backup opens with the current passphrase or recovery code. FILE may be a folder.",
            examples: ["fob backups save /media/usb"])
    ) { context in
        var path = Path(context.arguments.operands[0])
        if path.isFolder { path = path / "fob-\(TimeFormat.compact(context.clock.now)).fob" }
        try context.checkDestination(path)
        try context.session.saveCopy(to: path)
        try context.printResult(["Saved an encrypted backup to \(path)"], json: ["path": path.description])
    }

    static let restoreBackup = CommandHandler(
        Command(
            "backups restore", operands: "NAME | FILE", count: 1...1, completion: .files,
            summary: "Restore accounts from a backup",
            details: """
                Accounts come back with the names that they had then. Newer accounts stay, counters never go down, and \
                purged accounts stay purged. --purged restores those too, along with all that other computers purged in \
                the last 30 days. The NAME 'latest' means the newest good backup. An unreadable vault is set aside, not \
                deleted. Use --passphrase-file if the backup's passphrase is not the vault's.
                """,
            options: [.passphraseFile, purged], examples: ["fob backups restore latest --purged"])
    ) { context in
        let name = context.arguments.operands[0]
        let path = try context.session.backup(named: name) ?? Path(name)
        guard !path.isAbsent else {
            throw Failure(
                "No backup or file has that name.", code: .noSingleMatch,
                advice: "Run 'fob backups' to see the backups.")
        }
        let result = try context.session.restore(
            from: path, passphraseFile: context.path(.passphraseFile),
            includingPurged: context.arguments.has(purged))
        if result.purgedCount > 0 {
            context.console.warn(
                plural(
                    result.purgedCount, one: "Left out 1 purged account. Add --purged to restore it too.",
                    other:
                        "Left out \(result.purgedCount.withThousandsSeparators) purged accounts. Add --purged to restore them too."
                )
            )
        }
        try context.printResult(
            [StyledLine(result.summary)],
            json: [
                "account_count": result.accountCount, "returned": result.returnedCount,
                "changed": result.changedCount,
                "purged": result.purgedCount,
            ])
    }
}
