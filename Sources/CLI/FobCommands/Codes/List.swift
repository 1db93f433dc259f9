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

private let bestMatchFirst = "match"
private let sortNames = [bestMatchFirst] + ListOrder.allCases.map(\.rawValue)
private let sort = Option(
    "sort", value: "ORDER", "\(sortNames.formattedAsList(.or)); the default is the sort setting",
    completion: .words(sortNames))

extension CommandHandler {
    static let list = CommandHandler(
        Command(
            "list", operands: "[QUERY]", count: .anyNumber, summary: "List accounts with their codes",
            details: """
                With --sort match, the query may be initials or slightly misspelled, and the best match comes first. In the \
                other orders, favorites come first and accounts on connected security keys last. HOTP accounts are listed \
                without a code, so listing never advances a counter.
                """,
            options: [sort, .at], examples: ["fob list work", "fob list aws --sort match", "fob list --json"])
    ) { context in
        let time = try context.time(.at)
        guard context.arguments[sort].map(sortNames.contains) ?? true else {
            throw Failure.usage("--sort takes \(sortNames.formattedAsList(.or)).")
        }
        try context.printList(of: context.hasSecurityKeyButNoVault ? nil : context.session.unlock(), at: time)
    }
}

/// A row of the list.
private enum ListedAccount {
    case inVault(Account)
    case onKey(KeyAccount)

    var subject: Query.Subject {
        switch self {
        case .inVault(let account): Query.Subject(account)
        case .onKey(let account): account.subject
        }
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
        let recentUse = vault?.recentUse ?? RecentUse()
        let order = arguments[sort].flatMap(ListOrder.init) ?? records.settings.listOrder
        func listed(matching query: Query) -> [ListedAccount] {
            order.arranged(query.filter(list.active), recentUse: recentUse).map(ListedAccount.inVault)
                + keys.accounts.matching(query).map(ListedAccount.onKey)
        }
        func ranked() -> [ListedAccount] {
            Ranking(query, recentUse: recentUse).matches(
                among: listed(matching: Query("")), subject: \.subject)
        }
        let matches = arguments[sort] == bestMatchFirst ? ranked() : listed(matching: query)
        let similar = matches.isEmpty ? ranked() : []
        let showsSimilar = !similar.isEmpty && Terminal.isRunningTypedCommand && !arguments.has(.json)
        let codeFailure = try printRows(
            showsSimilar ? similar : matches, from: records, at: time, hidingCodes: hidingCodes)
        for warning in keys.warnings { console.warn(warning) }

        if let problem = codeFailure ?? list.unreadableNotice { throw Failure(problem, code: .doneInPart) }
        guard matches.isEmpty else { return }
        if showsSimilar {
            throw Failure("No account matches exactly. These are the closest.", code: .noAccountMatches)
        }
        guard query.isEmpty else {
            throw Failure(
                "No account matches.", code: .noAccountMatches,
                advice: similar.isEmpty
                    ? "Leave out the query to see them all." : "Add --sort match to see the closest.")
        }
        // A key that could not be read may have accounts.
        if keys.warnings.isEmpty { console.inform("No accounts yet. Add one with 'fob add'.") }
    }

    /// An account whose code this system cannot compute must not hide the others, so its error is returned.
    private func printRows(
        _ accounts: [ListedAccount], from records: Records, at time: UnixTime, hidingCodes: Bool
    ) throws -> Message? {
        var failure: Message?
        func code(of account: Account) -> Code? {
            do {
                return try hidingCodes ? nil : Code(of: account.generator, at: time)
            } catch {
                failure = Failure(error).message
                return nil
            }
        }
        let isTerminal = console.isTerminal
        func cells(of listed: ListedAccount) -> [StyledLine] {
            switch listed {
            case .inVault(let account):
                account.cells(with: code(of: account), at: time, isGrouped: isTerminal)
            case .onKey(let account): account.cells(at: time, isGrouped: isTerminal, isHidden: hidingCodes)
            }
        }
        func json(of listed: ListedAccount) -> JSON {
            switch listed {
            case .inVault(let account): account.json(with: code(of: account))
            case .onKey(let account):
                account.json(with: hidingCodes ? nil : account.code(at: time), sitesIn: records)
            }
        }
        try printResult(
            accountTable(accounts.map(cells), fixedColumns: 3), json: accounts.map(json).json)
        return failure
    }
}

extension Account {
    fileprivate func cells(with code: Code?, at time: UnixTime, isGrouped: Bool) -> [StyledLine] {
        codeCells(
            id: id, code: code, noCodeReason: self.generator.kind.rawValue, at: time, isGrouped: isGrouped)
            + nameCells
    }
}
