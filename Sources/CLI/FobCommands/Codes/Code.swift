import FobAccounts
import FobClipboard
import FobCommandLine
import FobLinux
import FobLucky
import FobOTP
import FobSession
import FobTerminal
import FobText
import FobVault

extension CommandHandler {
    static let code = CommandHandler(
        Command(
            "code", operands: "QUERY", count: .anyNumber, summary: "Print an account's code",
            details: """
                If several accounts match, a terminal shows a picker and a script gets exit status 3. If no account in \
                the vault matches, Fob looks on connected security keys. With --device or --reader, it looks only on that \
                key. Each call advances an HOTP account's counter. With --gui and no query, --copy or --type opens the \
                window of 'fob pick'.
                """,
            options: Option.codeOptions + Option.securityKeyOptions,
            examples: ["fob code github", "fob code amazon admin --fresh 10 --copy"])
    ) { context in
        if context.arguments.operands.isEmpty { try context.openPickerForMissingQuery() }
        OpenSSL.setUpInBackground()
        let query = try context.requiredQuery()
        let options = try CodeOptions(context)
        switch try context.findInVaultOrOnKeys(query) {
        case .onKey(let account, let records):
            try options.printCode(of: account, records: records)
        case .inVault(let account, let vault, let records):
            let (keystrokeSender, time) = try options.prepare(
                forPeriod: account.generator.period, with: vault)
            let code = try vault.takeCode(of: account, at: time ?? context.clock.now)
            try context.printResult([StyledLine(code.text)], json: account.json(with: code))
            defer {
                context.announceIfLucky(code, of: account, in: vault, preferences: records.luckyPreferences)
            }
            try options.copyAndType(code, settings: records.settings, keystrokeSender: keystrokeSender)
        }
    }

    /// The hidden command that `--copy` leaves running, to clear a code that a tool such as xclip copied.
    static let clearClipboard = CommandHandler(
        Command(Clipboard.clearingCommand, operands: "TOOL SECONDS [HOME]", count: 2...3, summary: nil)
    ) { try Clipboard.clearLater($0.arguments.operands) }
}

extension OpenSSL {
    /// Setting up OpenSSL takes about as long as unlocking and searching the vault. Only the first call does anything.
    static func setUpInBackground() { backgroundSetup }

    private static let backgroundSetup: Void = {
        startForHashingOnly()
        runAhead { OpenSSL.setUp() }
    }()
}

extension Context {
    func clipboard() throws -> Clipboard {
        try Clipboard(home: session.store.folder, environment: environment, terminal: terminal?.device)
    }

    /// The picker prints nothing and has no options, so it stands in only for a plain request to copy or type.
    fileprivate func openPickerForMissingQuery() throws {
        let given = (Option.codeOptions + Option.securityKeyOptions + [.json]).filter(arguments.has)
        guard arguments.has(.gui), given == [.copy] || given == [.type] else {
            throw Failure.usage(
                "Missing argument: QUERY.",
                advice: "Usage: fob code QUERY. To choose in a window, run 'fob pick'.")
        }
        try replaceProcessWithPicker(typing: given == [.type])
    }

    /// Says that a code is lucky, and collects it if it is current.
    fileprivate func announceIfLucky(
        _ code: Code, of account: Account, in vault: Vault, preferences: LuckyPreferences
    ) {
        guard let kind = preferences.chosenKind(of: code.text, from: account) else { return }
        let isCollected = vault.collectIfLucky(code, of: account, preferences: preferences) != nil
        // The kind can reveal the code, so the kind of a usable code must not be written to a log.
        let hasExpired = code.expiresAt.map { $0 <= clock.now } ?? false
        let mayBeLogged = !FileDescriptor.standardError.isTerminal
        guard hasExpired || !mayBeLogged else { return }
        console.inform(
            StyledLine("✦ \(kind.announcement(length: code.text.count, isCollected: isCollected))", .lucky))
    }
}
