import FobAccounts
import FobCommandLine
import FobCommands
import FobKeyAccounts
import FobLinux
import FobSession
import FobTerminal
import FobText
import FobVault

/// Runs `fob add`.
func add(_ context: Context) throws {
    var added: [Account] = []
    try withNewAccounts(context) { added = try add($0, to: context) }
    if added.count == 1 { try context.offerToStoreBackupCodes(of: added[0], in: context.session.unlock()) }
}

/// Runs `fob key add`.
func addToKeys(_ context: Context) throws {
    try withNewAccounts(context) { accounts in
        let writer = try context.keyWriter()
        let isAlsoInVault = context.arguments.has(.alsoInVault)
        try writer.validate(accounts, alsoInVault: isAlsoInVault)
        let vault = try isAlsoInVault ? context.unlockOrCreate() : nil
        // If a later account fails, the ones that were already written are still reported.
        var written: [(account: AccountDetails, key: SecurityKey)] = []
        let result = Result { try writer.add(accounts, alsoTo: vault) { written.append(($0, $1)) } }
        if !written.isEmpty {
            let lines: [StyledLine] = written.map { account, key in
                isAlsoInVault
                    ? "Added \(account.label) to \(key.label) and the vault"
                    : "Added \(account.label) to \(key.label)"
            }
            try context.printResult(
                lines,
                json: writer.json(of: written.map(\.account), isInVault: isAlsoInVault, at: context.clock.now)
            )
        }
        try result.get()
    }
}

/// Reads the accounts to add, applies options such as `--name` to them, and passes them to `store`.
private func withNewAccounts(_ context: Context, store: ([AccountDetails]) throws -> Void) throws {
    let options = try AccountOptions(context)
    var reader = try NewAccountReader(context)
    var accounts = try reader.read()
    for index in accounts.indices {
        try options.apply(to: &accounts[index])
        try accounts[index].checkLimits()
    }
    try store(accounts)
    try reader.checkAllWasAdded()
}

/// Returns the accounts that are new to the vault.
@discardableResult
func add(_ newAccounts: [AccountDetails], to context: Context) throws -> [Account] {
    let vault = try context.unlockOrCreate()
    let (results, allAccounts) = try vault.update { records in
        let results = try records.add(newAccounts, at: context.clock.now)
        return (results, records.accounts.active)
    }
    let accountsByID = allAccounts.byID
    let stored = results.compactMap { result in accountsByID[result.id].map { (result: result, account: $0) }
    }

    var lines = stored.map { StyledLine($0.result.summary(accountLabel: $0.account.label)) }
    if newAccounts.count == 1, let (result, account) = stored.first {
        // The site asks for a first code right away.
        if context.console.isTerminal, let code = try Code(of: account.generator, at: context.clock.now) {
            lines.append("Its code is now " + StyledLine(Code.grouped(code.text), .bold))
        }
        for warning in result.warnings(for: newAccounts[0], storedAs: account, among: allAccounts) {
            context.console.warn(warning)
        }
    }
    let json: JSON = ["accounts": stored.map { $0.account.json.adding(["status": $0.result.status]) }]
    try context.printResult(lines, json: json)
    return stored.filter { $0.result == .added($0.result.id) }.map(\.account)
}

extension AddResult {
    /// Scripts match these values, so they never change.
    fileprivate var status: String {
        switch self {
        case .added: "added"
        case .alreadyThere: "already_there"
        case .restored: "restored"
        }
    }
}
