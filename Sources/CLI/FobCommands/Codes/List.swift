import FobAccounts
import FobCommandLine
import FobKeyAccounts
import FobLinux
import FobMaintenance
import FobOTP
import FobSession
import FobTerminal
import FobText
import FobVault

extension CommandHandler {
    static let list = CommandHandler(
        Command(
            "list", operands: "[QUERY]", count: .anyNumber, summary: "List accounts with their codes",
            details:
                "Those on plugged-in keys come last. HOTP accounts are listed without a code, so listing never moves a counter.",
            options: [.at], examples: ["fob list work", "fob list --json"])
    ) { context in
        let time = try context.time(.at)
        try context.printList(of: context.hasOnlyKeys ? nil : context.session.unlock(), at: time)
    }
}

extension Context {
    var hasOnlyKeys: Bool { session.store.isNew && ConnectedKeys.isAnyCardPresent }

    func printList(
        of vault: Vault?, at fixedTime: UnixTime? = nil, hidingCodes: Bool = false,
        includingKeys withKeys: Bool = true
    ) throws {
        let records = try vault?.accountRecords() ?? Records()
        let (list, time) = (records.accounts, fixedTime ?? clock.now)
        let survey = withKeys ? ConnectedKeys.readWithTimeout(at: time, records: records) : ConnectedKeys()
        let onKeys = survey.accounts.matching(query)
        let accounts = records.settings.arranged(query.filter(list.active))
        // One account that this system cannot compute must not hide the others.
        var trouble = list.unreadableNotice
        let rows = accounts.map { account in
            do {
                return (account, try hidingCodes ? nil : Code(of: account.generator, at: time))
            } catch {
                trouble = Failure(error).description
                return (account, nil)
            }
        }
        let isGrouped = console.isTerminal
        try printResult(
            StyledLine.table(
                rows.map { account, code in
                    [
                        StyledLine(account.id.short, .dim),
                        code.map { StyledLine(isGrouped ? Code.grouped($0.text) : $0.text, .bold) }
                            ?? StyledLine("-", .dim),
                        StyledLine(
                            code?.expiresAt.map { "\($0 - time)s" } ?? account.generator.kind.rawValue, .dim
                        ),
                    ] + account.nameCells
                } + onKeys.map { $0.cells(at: time, isGrouped: isGrouped, isHidden: hidingCodes) }),
            json: (rows.map { $0.json(with: $1) }
                + onKeys.map { $0.json(with: hidingCodes ? nil : $0.code(at: time)) }).json)
        survey.warnings.map { Message($0) }.forEach(console.warn)

        if let trouble { throw Failure(Message(trouble), code: .doneInPart) }
        guard accounts.isEmpty, onKeys.isEmpty, survey.warnings.isEmpty || !query.isEmpty else { return }
        guard query.isEmpty else { throw Failure.noAccountMatches }
        console.inform("No accounts yet. Add one with 'fob add'.")
    }
}

extension Account {
    /// Issuer, name and tags. They go last in a row, where text that runs right to left cannot reorder a code.
    var nameCells: [StyledLine] {
        [
            StyledLine(self.issuer) + StyledLine(self.isFavorite ? " ★" : "", .warning),
            StyledLine(self.name),
            StyledLine(self.tags.map { "#\($0)" }.joined(separator: " "), .dim),
        ]
    }
}
