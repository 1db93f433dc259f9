import FobAccounts
import FobCommandLine
import FobGrants
import FobKeyAccounts
import FobLinux
import FobPrompts
import FobSession
import FobTerminal
import FobText
import FobVault

extension CommandHandler {
    static let remove = CommandHandler(
        Command(
            "rm", operands: "QUERY", count: .oneOrMore, summary: "Move an account to the trash",
            details: "It stays there until you purge it.", options: [.everyMatch],
            examples: ["fob rm github", "fob rm '#games' --all"])
    ) { context in
        let query = try context.requiredQuery()
        let vault = try context.session.unlock()
        let isForMany = context.arguments.has(.everyMatch)
        let accounts =
            try isForMany
            ? context.confirmEveryMatch(of: query, among: vault.accountRecords().accounts.active) {
                "Move \($0) to the trash?"
            } : [context.find(query, in: vault)]
        let now = context.clock.now
        let revokedApps = try vault.update { records in
            let grantsBefore = records.grants
            try records.trash(accounts, at: now)
            return Set(grantsBefore.map(\.label)).subtracting(records.grants.map(\.label))
        }
        if !revokedApps.isEmpty {
            context.console.warn(
                "This revokes the access of \(revokedApps.sorted().formattedAsList(.and)), even if you restore the account."
            )
        }
        let results = accounts.map { $0.json.adding(["trashed_at": now]) }
        try context.printResult(
            accounts.map { "Moved to the trash: \($0.label)" }, json: isForMany ? results.json : results[0])
        let hint =
            isForMany
            ? "To bring them back, run 'fob restore' with the same query and --all."
            : "To bring it back: fob restore \(accounts[0].id.short)"
        context.console.inform(StyledLine(hint, .dim))
    }

    static let restore = CommandHandler(
        Command(
            "restore", operands: "QUERY", count: .oneOrMore,
            summary: "Restore an account or passkey from the trash", options: [.everyMatch])
    ) { context in
        let query = try context.requiredQuery()
        let vault = try context.session.unlock()
        let records = try vault.records()
        if context.arguments.has(.everyMatch) {
            let trashed = records.accounts.trashed
            guard !query.filter(trashed).isEmpty else { throw Failure.nothingInTrashMatches }
            let matches = try context.confirmEveryMatch(of: query, among: trashed) { "Restore \($0)?" }
            let restored = try vault.update { $0.untrash(matches) }
            for warning in restored.compactMap(\.restoreWarning) { context.console.warn(warning) }
            return try context.printResult(restored.map { "Restored \($0.label)" }, json: restored.json)
        }
        if let purgedElsewhere = try context.session.findHeld(query, of: records) {
            throw Failure(
                "\(purgedElsewhere.label) was purged on another computer.", code: .noSingleMatch,
                advice: "Run 'fob backups restore latest --purged' to bring it back.")
        }
        let item = try context.session.findInTrash(query, of: records)
        let restored = try vault.update { try $0.untrash(item) }
        if let warning = restored.account?.restoreWarning { context.console.warn(warning) }
        try context.printResult(["Restored \(restored.label)"], json: restored.json)
    }

    static let trash = CommandHandler(
        Command("trash", summary: "List the accounts and passkeys in the trash")
    ) {
        context in
        let records = try context.session.unlock().records()
        let items = records.trashItems
        try context.printResult(
            context.accountTable(items.map(\.cells), fixedColumns: 2),
            json: items.map(\.json).json)
        if items.isEmpty { context.console.inform("The trash is empty.") }
        if let notice = records.heldRecords.purgeNotice { context.console.inform(message: notice) }
    }

    static let purge = CommandHandler(
        Command(
            "purge", operands: "[QUERY]", count: .anyNumber,
            summary: "Permanently erase one item in the trash, or all of them",
            details:
                """
                It is erased from the automatic backups too, and this computer cannot undo that. It remains in backups \
                that you saved yourself, and for 30 days on each other computer. To erase it there sooner, name it in \
                'fob purge' on that computer.
                """
        )
    ) { context in
        let query = context.arguments.operands.isEmpty ? nil : try context.requiredQuery()
        let vault = try context.session.unlock()
        let records = try vault.records()
        if let query, let purgedElsewhere = try context.session.findHeld(query, of: records) {
            try context.confirm("Erase \(purgedElsewhere.label) permanently, from the backups too?")
            try vault.update { $0.erase([purgedElsewhere]) }
            return try context.printResult(
                ["Erased \(purgedElsewhere.label)"], json: [purgedElsewhere.json].json)
        }
        let items =
            try query.map { [try context.session.findInTrash($0, of: records)] } ?? records.trashItems
        if items.isEmpty {
            context.console.inform("The trash is empty.")
        } else {
            for item in items where !context.arguments.has(.yes) {
                context.session.prompter?.tell("  \(item.label)")
            }
            try context.confirm("Erase \(items.summary) permanently, from the backups too?")
        }
        let purged = try vault.update { $0.purge(items) }
        try context.printResult(purged.map { "Erased \($0.label)" }, json: purged.map(\.json).json)
    }
}

extension TrashItem {
    fileprivate var cells: [StyledLine] {
        let passkeyCells = passkey.map {
            let kind = $0.isTrashedBySite ? "passkey, removed by the site" : "passkey"
            return [StyledLine($0.relyingParty.title), StyledLine($0.name), StyledLine(kind, .accent)]
        }
        return [StyledLine(id.short, .dim), StyledLine(TimeFormat.local(trashedAt), .dim)]
            + (account?.nameCells ?? passkeyCells ?? [])
    }
}
