import FobAccounts
import FobCommandLine
import FobGrants
import FobHardware
import FobKeyAccounts
import FobLinux
import FobSession
import FobTerminal
import FobText
import FobVault

private let hidden = Option("all", "Also list the accounts that Yubico's apps hide")
private let every = Option("every", "Move every account that matches, instead of just one")

extension Command {
    /// `fob-transfer` implements it.
    package static let keyAdd = Command(
        "key add", operands: "[URI | IMAGE | -]", count: 0...1, completion: .files,
        summary: "Add a new account to a security key",
        details: """
            It reads an account in the same ways as 'fob add'. A secret cannot be read back from a key, so make a backup: \
            name several keys, or add --all-keys or --vault. A counter-based account can be stored in only one place.
            """,
        options: [.touch, .allKeys, .alsoInVault, .screen, .camera, .clipboard, .issuer, .name, .accountType]
            + Option.parameters + Option.securityKeyOptions,
        examples: ["fob key add --screen --touch", "fob key add --all-keys --vault"])
}

extension CommandHandler {
    static let keyList = CommandHandler(
        Command(
            "key list", operands: "[QUERY]", count: .anyNumber,
            summary: "List the accounts on security keys, with their codes",
            details: "It never advances a counter, and leaves out the codes that need a touch.",
            options: [.at, hidden] + Option.securityKeyOptions)
    ) { try $0.printKeyAccounts() }

    static let keyCode = CommandHandler(
        Command(
            "key code", operands: "[QUERY]", count: .anyNumber,
            summary: "Print a code from a security key, or all codes if there is no query",
            options: Option.codeOptions + Option.securityKeyOptions, examples: ["fob key code github --copy"])
    ) { context in
        let hasSingleCodeOption = Option.codeOptions.contains { $0 != .at && context.arguments.has($0) }
        if context.arguments.operands.isEmpty, !hasSingleCodeOption { return try context.printKeyAccounts() }
        let codeOptions = try CodeOptions(context)
        try codeOptions.printCode(
            of: context.findKeyAccount(context.requiredQuery(), mergingCopies: true), records: nil)
    }

    static let keyRename = CommandHandler(
        Command(
            "key rename", operands: "QUERY", count: .oneOrMore,
            summary: "Rename an account on a security key",
            options: [.issuer, .name] + Option.securityKeyOptions,
            examples: ["fob key rename github --name work"])
    ) { context in
        let arguments = context.arguments
        guard arguments.has(.issuer) || arguments.has(.name) else {
            throw Failure.usage("Give the new --issuer or --name.")
        }
        let account = try context.findKeyAccount(context.requiredQuery(), mergingCopies: false)
        let renamed = try account.renamed(
            issuer: arguments[.issuer] ?? account.credential.issuer,
            name: arguments[.name] ?? account.credential.name)
        try account.handDetails(to: renamed, in: context.session.vaultIfUnlocked())
        try context.printResult(
            ["Renamed to \(renamed.label) on \(account.key.label)"], json: renamed.json(with: nil))
    }

    static let keyRemove = CommandHandler(
        Command(
            "key rm", operands: "QUERY", count: .oneOrMore, summary: "Erase an account from a security key",
            details: "This cannot be undone, because a key has no trash.",
            options: Option.securityKeyOptions)
    ) { context in
        let account = try context.findKeyAccount(context.requiredQuery(), mergingCopies: false)
        try context.confirm("Erase \(account.label) from \(account.key.label) permanently?")
        try account.erase()
        try context.session.revokeGrants(onKey: account.key.status.salt, name: account.credential.id)
        try context.printResult(
            ["Erased \(account.label) from \(account.key.label)"], json: account.json(with: nil))
    }

    static let keyMove = CommandHandler(
        Command(
            "key move", operands: "QUERY", count: .oneOrMore,
            summary: "Move an account from the vault to a security key",
            details:
                "The vault's account goes to the trash only after the key has produced the right code. Use --issuer and --name if its names are too long for the key.",
            options: [.touch, .allKeys, .alsoInVault, every, .issuer, .name] + Option.securityKeyOptions,
            examples: ["fob key move github --touch", "fob key move work --every --all-keys --vault"])
    ) { context in
        let arguments = context.arguments
        let query = try context.requiredQuery()
        let accountOptions = try AccountOptions(context)
        try arguments.requireAtMostOne(of: every, .name)
        // The passphrase is needed even if the vault is unlocked. Otherwise anyone at the computer could copy the
        // secrets to a key of their own.
        let vault = try context.session.authenticate().vault
        let list = try vault.accountRecords().accounts
        let accounts = try arguments.has(every) ? query.filter(list.active) : [context.find(query, in: vault)]
        guard !accounts.isEmpty else { throw Failure.noAccountMatches }
        let writer = try context.keyWriter()
        let staysInVault = arguments.has(.alsoInVault)
        let renamed = try accounts.map { account in
            var details = account.details
            try accountOptions.apply(to: &details)
            return details
        }
        try writer.validate(renamed, alsoInVault: staysInVault)
        var movedCount = 0
        var partialFailure: Failure?
        do {
            for account in accounts {
                try writer.move(
                    account, from: vault, leavingInVault: staysInVault,
                    renaming: { try accountOptions.apply(to: &$0) })
                movedCount += 1
            }
        } catch let failure as Failure where movedCount > 0 {
            partialFailure = Failure(
                "Stopped at \(accounts[movedCount].label). \(failure)", code: .doneInPart)
        }
        let moved = Array(renamed.prefix(movedCount))
        try context.printResult(
            moved.map {
                staysInVault
                    ? "Copied \($0.label) to \(writer.keyLabels)" : "Moved \($0.label) to \(writer.keyLabels)"
            },
            json: writer.json(of: moved, isInVault: staysInVault, at: context.clock.now))
        if !staysInVault { context.console.inform(message: "\(KeyWriter.trashNotice)") }
        if let partialFailure { throw partialFailure }
    }
}

extension Context {
    fileprivate func printKeyAccounts() throws {
        let fixedTime = try time(.at)
        let (allAccounts, readFailure) = try keyAccounts(
            at: fixedTime, includingHidden: arguments.has(hidden),
            alwaysReadingDeviceInfo: arguments.has(.json))
        let accounts = allAccounts.withCopiesMerged.matching(query)
        let time = fixedTime ?? allAccounts.map(\.readAt).max() ?? clock.now
        // The last column names the key, which is needless if there is only one.
        let isOneKey = Set(allAccounts.map(\.key.reader)).count == 1
        try printResult(
            StyledLine.table(
                accounts.map { $0.cells(at: time, isGrouped: console.isTerminal).dropLast(isOneKey ? 1 : 0) }),
            json: accounts.map { $0.json(with: $0.code(at: time)) }.json)
        if let readFailure { throw Failure(readFailure.message, code: .doneInPart) }
        guard accounts.isEmpty else { return }
        guard query.isEmpty else { throw Failure.noKeyAccountMatches }
        console.inform("No accounts yet. Add one with 'fob key add'.")
    }
}
