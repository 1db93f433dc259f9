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

private let hidden = Option("all", "Also those that Yubico's apps hide")
private let every = Option("every", "Move every account that matches, and not only one")

extension Command {
    /// `fob-transfer` implements it.
    package static let keyAdd = Command(
        "key add", operands: "[URI | IMAGE | -]", count: 0...1, completion: .files,
        summary: "Put a new account on a key",
        details: """
            It reads an account in every way that 'fob add' does. A key never gives a secret back, so keep a backup: name several keys, or add \
            --all-keys or --vault. A counter-based account can be in only one place.
            """,
        options: [.touch, .allKeys, .alsoInVault, .screen, .camera, .clipboard, .issuer, .name, .accountType]
            + Option.parameters + Option.securityKeyOptions,
        examples: ["fob key add --screen --touch", "fob key add --all-keys --vault"])
}

extension CommandHandler {
    static let keyList = CommandHandler(
        Command(
            "key list", operands: "[QUERY]", count: .anyNumber,
            summary: "List the accounts on keys, with their codes",
            details: "It never moves a counter, and leaves out the codes that need a touch.",
            options: [.at, hidden] + Option.securityKeyOptions)
    ) { try $0.printKeyAccounts() }

    static let keyCode = CommandHandler(
        Command(
            "key code", operands: "[QUERY]", count: .anyNumber,
            summary: "Print a code from a key, or with no query all of them",
            options: Option.codeOptions + Option.securityKeyOptions, examples: ["fob key code github --copy"])
    ) { context in
        guard
            !context.arguments.operands.isEmpty
                || Option.codeOptions.contains(where: { $0 != .at && context.arguments.has($0) })
        else {
            return try context.printKeyAccounts()
        }
        let request = try CodeOptions(context)
        try request.printCode(
            of: context.findKeyAccount(context.requiredQuery(), mergingCopies: true),
            settings: request.settingsIfOpen())
    }

    static let keyRename = CommandHandler(
        Command(
            "key rename", operands: "QUERY", count: .oneOrMore, summary: "Rename an account on a key",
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
        try context.printResult(
            ["Renamed to \(renamed.label) on \(account.key.label)"], json: renamed.json(with: nil))
    }

    static let keyRemove = CommandHandler(
        Command(
            "key rm", operands: "QUERY", count: .oneOrMore, summary: "Erase an account from a key",
            details: "A key has no trash.",
            options: Option.securityKeyOptions)
    ) { context in
        let account = try context.findKeyAccount(context.requiredQuery(), mergingCopies: false)
        try context.confirm("Erase \(account.label) from \(account.key.label) for ever?")
        try account.erase()
        try context.session.revokeGrants(onKey: account.key.status.salt, name: account.credential.id)
        try context.printResult(
            ["Erased \(account.label) from \(account.key.label)"], json: account.json(with: nil))
    }

    static let keyMove = CommandHandler(
        Command(
            "key move", operands: "QUERY", count: .oneOrMore,
            summary: "Move an account from the vault to a key",
            details:
                "It goes to the trash only after the key has made its right code. --issuer and --name shorten its names for the key.",
            options: [.touch, .allKeys, .alsoInVault, every, .issuer, .name] + Option.securityKeyOptions,
            examples: ["fob key move github --touch", "fob key move work --every --all-keys --vault"])
    ) { context in
        let (arguments, query, naming) = try (
            context.arguments, context.requiredQuery(), AccountOptions(context)
        )
        try arguments.requireAtMostOne(of: every, .name)
        // A passer-by could carry the secrets off on a key of their own.
        let vault = try context.session.authenticate().vault
        let list = try vault.accountRecords().accounts
        let accounts =
            try arguments.has(every) ? query.filter(list.active) : [context.find(query, in: vault)]
        guard !accounts.isEmpty else { throw Failure.noAccountMatches }
        let (writer, isKept) = (try context.keyWriter(), arguments.has(.alsoInVault))
        let named = try accounts.map { account in
            var entry = account.details
            try naming.apply(to: &entry)
            return entry
        }
        try writer.validate(named, alsoInVault: isKept)
        var moved: [Account] = []
        var trouble: Failure?
        do {
            for account in accounts {
                try writer.move(account, from: vault, leavingInVault: isKept, renaming: naming.apply)
                moved.append(account)
            }
        } catch let failure as Failure where !moved.isEmpty {
            trouble = Failure("Stopped at \(accounts[moved.count].label). \(failure)", code: .doneInPart)
        }
        try context.printResult(
            named.prefix(moved.count).map {
                "\(isKept ? "Copied" : "Moved") \($0.label) to \(writer.keyLabels)"
            },
            json: writer.json(of: Array(named.prefix(moved.count)), isInVault: isKept, at: context.clock.now))
        if !isKept { context.console.inform(StyledLine(KeyWriter.trashNotice)) }
        if let trouble { throw trouble }
    }
}

extension Context {
    fileprivate func printKeyAccounts() throws {
        let fixedTime = try time(.at)
        let (all, trouble) = try keyAccounts(
            at: fixedTime, includingHidden: arguments.has(hidden),
            alwaysReadingDeviceInfo: arguments.has(.json))
        let isOneKey = Set(all.map(\.key.reader)).count == 1
        let (accounts, time) = (
            all.withCopiesMerged.matching(query), fixedTime ?? all.map(\.readAt).max() ?? clock.now
        )
        try printResult(
            StyledLine.table(
                accounts.map { $0.cells(at: time, isGrouped: console.isTerminal).dropLast(isOneKey ? 1 : 0) }),
            json: accounts.map { $0.json(with: $0.code(at: time)) }.json)
        if let trouble { throw Failure(Message(trouble.description), code: .doneInPart) }
        guard accounts.isEmpty else { return }
        guard query.isEmpty else { throw Failure.noKeyAccountMatches }
        console.inform("No accounts yet. Add one with 'fob key add'.")
    }
}
