import FobAccounts
import FobCommandLine
import FobGrants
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
            details: "It stays there until you purge it.")
    ) { context in
        let (vault, account) = try context.findAccount()
        let now = context.clock.now
        let ended = try vault.update { records in
            let before = records.grants
            try records.trash(account, at: now)
            return Set(before.map(\.label)).subtracting(records.grants.map(\.label))
        }
        if !ended.isEmpty {
            context.console.warn(
                "This cuts off \(ended.sorted().formattedAsList("and")), even if you restore it.")
        }
        try context.printResult(
            ["Moved to the trash: \(account.label)"], json: account.json.adding(["trashed_at": now]))
        context.console.inform(StyledLine("To bring it back: fob restore \(account.id.short)", .dim))
    }

    static let restore = CommandHandler(
        Command(
            "restore", operands: "QUERY", count: .oneOrMore,
            summary: "Bring an account or passkey back from the trash")
    ) { context in
        let (query, vault) = try (context.requiredQuery(), context.session.unlock())
        let records = try vault.records()
        if let held = try context.session.findHeld(query, of: records) {
            throw Failure(
                "\(held.label) was purged on another computer. 'fob backups restore latest --purged' brings it back.",
                code: .noSingleMatch)
        }
        let discard = try context.session.findInTrash(query, of: records)
        let restored = try vault.update { try $0.untrash(discard) }
        try context.printResult(["Restored \(restored.label)"], json: restored.json)
    }

    static let trash = CommandHandler(
        Command("trash", summary: "List the accounts and passkeys in the trash")
    ) {
        context in
        let records = try context.session.unlock().records()
        let discards = records.trashItems
        try context.printResult(
            StyledLine.table(
                discards.map {
                    [StyledLine($0.id.short, .dim), StyledLine(TimeFormat.local($0.trashedAt), .dim)]
                        + ($0.account?.nameCells ?? $0.passkey.map {
                            [StyledLine($0.rpID), StyledLine($0.name), StyledLine("passkey", .accent)]
                        } ?? [])
                }),
            json: discards.map(\.json).json)
        if discards.isEmpty { context.console.inform("The trash is empty.") }
        records.heldRecords.purgeNotice.map { context.console.inform(StyledLine($0.commandLineText)) }
    }

    static let purge = CommandHandler(
        Command(
            "purge", operands: "[QUERY]", count: .anyNumber,
            summary: "Erase one thing in the trash, or all of it",
            details:
                """
                This erases it from the automatic backups too, and cannot be undone here. Copies that you saved keep it, \
                and each other computer does for 30 days. To end that early, name it in 'fob purge' there.
                """
        )
    ) { context in
        let query = context.arguments.operands.isEmpty ? nil : try context.requiredQuery()
        let vault = try context.session.unlock()
        let records = try vault.records()
        if let query, let held = try context.session.findHeld(query, of: records) {
            try context.confirm("Erase \(held.label) for ever, from the backups too?")
            try vault.update { $0.erase([held]) }
            return try context.printResult(["Erased \(held.label)"], json: [held.json].json)
        }
        let doomed =
            try query.map { [try context.session.findInTrash($0, of: records)] } ?? records.trashItems
        if doomed.isEmpty {
            context.console.inform("The trash is empty.")
        } else {
            for discard in doomed where !context.arguments.has(.yes) {
                context.session.prompter?.tell("  \(discard.label)")
            }
            try context.confirm("Erase \(doomed.summary) for ever, from the backups too?")
        }
        let purged = try vault.update { $0.purge(doomed) }
        try context.printResult(purged.map { "Erased \($0.label)" }, json: purged.map(\.json).json)
    }
}
