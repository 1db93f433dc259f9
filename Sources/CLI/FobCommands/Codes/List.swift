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
                "Accounts on connected security keys come last. HOTP accounts are listed without a code, so listing never advances a counter.",
            options: [.at], examples: ["fob list work", "fob list --json"])
    ) { context in
        let time = try context.time(.at)
        try context.printList(of: context.hasSecurityKeyButNoVault ? nil : context.session.unlock(), at: time)
    }
}

extension Context {
    var hasSecurityKeyButNoVault: Bool { session.store.isNew && ConnectedKeys.isAnyCardPresent }

    func printList(
        of vault: Vault?, at fixedTime: UnixTime? = nil, hidingCodes: Bool = false, includingKeys: Bool = true
    ) throws {
        let records = try vault?.accountRecords() ?? Records()
        let list = records.accounts
        let time = fixedTime ?? clock.now
        let keys = includingKeys ? ConnectedKeys.readWithTimeout(at: time, records: records) : ConnectedKeys()
        let keyAccounts = keys.accounts.matching(query)
        let vaultAccounts = records.settings.arranged(query.filter(list.active))
        // An account whose code this system cannot compute must not hide the others.
        var partialFailure = list.unreadableNotice
        let rows = vaultAccounts.map { account -> (account: Account, code: Code?) in
            do {
                return (account, try hidingCodes ? nil : Code(of: account.generator, at: time))
            } catch {
                partialFailure = Failure(error).message
                return (account, nil)
            }
        }
        let isGrouped = console.isTerminal
        try printResult(
            StyledLine.table(
                rows.map { $0.account.cells(with: $0.code, at: time, isGrouped: isGrouped) }
                    + keyAccounts.map { $0.cells(at: time, isGrouped: isGrouped, isHidden: hidingCodes) }),
            json: (rows.map { $0.account.json(with: $0.code) }
                + keyAccounts.map { $0.json(with: hidingCodes ? nil : $0.code(at: time)) }).json)
        for warning in keys.warnings { console.warn(warning) }

        if let partialFailure { throw Failure(partialFailure, code: .doneInPart) }
        guard vaultAccounts.isEmpty, keyAccounts.isEmpty else { return }
        guard query.isEmpty else { throw Failure.noAccountMatches }
        // A key that could not be read may have accounts.
        if keys.warnings.isEmpty { console.inform("No accounts yet. Add one with 'fob add'.") }
    }
}

/// The first cells of a row in a list: the ID, the code, and the time left or the reason that there is no code.
func codeCells(id: RecordID, code: Code?, noCodeReason: String, at time: UnixTime, isGrouped: Bool)
    -> [StyledLine]
{
    [
        StyledLine(id.short, .dim),
        code.map { StyledLine(isGrouped ? Code.grouped($0.text) : $0.text, .bold) } ?? StyledLine("-", .dim),
        StyledLine(code?.expiresAt.map { "\($0 - time)s" } ?? noCodeReason, .dim),
    ]
}

extension Account {
    /// The issuer, name and tags. They go last in a row, so that right-to-left text cannot reorder a code.
    var nameCells: [StyledLine] {
        [
            StyledLine(self.issuer) + StyledLine(self.isFavorite ? " ★" : "", .warning),
            StyledLine(self.name),
            StyledLine(self.tags.map { "#\($0)" }.joined(separator: " "), .dim),
        ]
    }

    fileprivate func cells(with code: Code?, at time: UnixTime, isGrouped: Bool) -> [StyledLine] {
        codeCells(
            id: id, code: code, noCodeReason: self.generator.kind.rawValue, at: time, isGrouped: isGrouped)
            + nameCells
    }
}
