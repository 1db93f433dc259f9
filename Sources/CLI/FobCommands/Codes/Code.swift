import FobAccounts
import FobClipboard
import FobCommandLine
import FobLinux
import FobLucky
import FobOTP
import FobSession
import FobTerminal
import FobVault

extension CommandHandler {
    static let code = CommandHandler(
        Command(
            "code", operands: "QUERY", count: .oneOrMore, summary: "Print an account's code",
            details: """
                If several accounts match, a terminal gets a picker and a script gets exit status 3. If none in the vault \
                does, plugged-in keys are asked; with --device or --reader, only that key is. Each call moves an HOTP account's counter on.
                """,
            options: Option.codeOptions + Option.securityKeyOptions,
            examples: ["fob code github", "fob code aws admin --fresh 10 --copy"])
    ) { context in
        let (query, request) = try (context.requiredQuery(), CodeOptions(context))
        switch try context.findInVaultOrOnKeys(query) {
        case .onKey(let account, let records):
            try request.printCode(of: account, settings: records?.settings ?? request.settingsIfOpen())
        case .inVault(let account, let vault, let records):
            let (typist, time) = try request.prepare(forPeriod: account.generator.period, with: vault)
            let code = try vault.takeCode(of: account, at: time ?? context.clock.now)
            try context.printResult([StyledLine(code.text)], json: account.json(with: code))
            defer { context.celebrate(code, of: account, in: vault, choices: records.luckyPreferences) }
            try request.copyAndType(code, settings: records.settings, keystrokeSender: typist)
        }
    }

    /// What `--copy` leaves running where a tool had to copy.
    static let clearClipboard = CommandHandler(
        Command(Clipboard.clearingCommand, operands: "TOOL SECONDS [HOME]", count: 2...3, summary: nil)
    ) { try Clipboard.clearLater($0.arguments.operands) }
}

extension Context {
    func clipboard() throws -> Clipboard {
        try Clipboard(home: session.store.folder, environment: environment, terminal: terminal?.device)
    }

    /// Marks a lucky code, and catches it if it is current.
    fileprivate func celebrate(_ code: Code, of account: Account, in vault: Vault, choices: LuckyPreferences)
    {
        guard let kind = choices.chosenKind(of: code.text, from: account) else { return }
        let isCaught = vault.collectIfLucky(code, of: account, preferences: choices) != nil
        // A kind can give its code away, and standard error may be a log.
        guard FileDescriptor.standardError.isTerminal || code.expiresAt ?? .max <= clock.now else { return }
        console.inform(
            StyledLine("✦ \(kind.announcement(length: code.text.count, isCaught: isCaught))", .lucky))
    }
}
