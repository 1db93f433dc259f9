import FobCommandLine
import FobSession
import FobSupport
import FobTerminal
import FobVault

extension Action {
    static let remove = Action(
        Command(
            "rm", operands: "QUERY", count: .oneOrMore, summary: "Move an account to the trash",
            details: "It stays there until you purge it.")
    ) { context in
        let (vault, account) = try context.findAccount()
        let now = context.clock.now
        try vault.update { try $0.trash(account, at: now) }
        try context.finish(
            ["Moved to the trash: \(account.label)"], json: account.json.adding(["trashed_at": now]))
        context.console.note(Line("To bring it back: fob restore \(account.id.short)", .faint))
    }

    static let restore = Action(
        Command(
            "restore", operands: "QUERY", count: .oneOrMore, summary: "Bring an account back from the trash")
    ) { context in
        let (query, vault) = try (context.requiredQuery(), context.session.unlock())
        let account = try context.session.findInTrash(query, of: vault.accountRecords().accounts)
        let restored = try vault.update { try $0.untrash(account) }
        try context.finish(["Restored \(restored.label)"], json: restored.json)
    }

    static let trash = Action(Command("trash", summary: "List the accounts in the trash")) { context in
        let accounts = try context.session.unlock().accountRecords().accounts.trashed
        try context.finish(
            Line.table(
                accounts.map {
                    [Line($0.id.short, .faint), Line(TimeText.local($0.trashedAt ?? 0), .faint)]
                        + $0.nameCells
                }),
            json: accounts.json)
        if accounts.isEmpty { context.console.note("The trash is empty.") }
    }

    static let purge = Action(
        Command(
            "purge", operands: "[QUERY]", count: .anyNumber,
            summary: "Erase one account in the trash, or all of them",
            details:
                "This erases it from the automatic backups too, and cannot be undone. Copies that you saved keep it."
        )
    ) { context in
        let query = context.arguments.operands.isEmpty ? nil : try context.requiredQuery()
        let vault = try context.session.unlock()
        let accounts = try vault.accountRecords().accounts
        let doomed = try query.map { [try context.session.findInTrash($0, of: accounts)] } ?? accounts.trashed
        if doomed.isEmpty {
            context.console.note("The trash is empty.")
        } else {
            for account in doomed where !context.arguments.has(.yes) {
                context.session.prompter?.tell("  \(account.label)")
            }
            try context.confirm("Erase \(doomed.count.counted("account")) for ever, from the backups too?")
        }
        let purged = try vault.update { $0.purge(doomed) }
        try context.finish(purged.map { "Erased \($0.label)" }, json: purged.json)
    }
}
