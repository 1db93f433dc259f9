import FobAccounts
import FobCommandLine
import FobKeyAccounts
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobTerminal
import FobText
import FobVault

extension Option {
    package static let json = Option("json", "Print the result as JSON")
    package static let yes = Option("yes", letter: "y", "Answer yes to confirmations")
    static let gui = Option("gui", "Ask in a window, for launchers and shortcuts")
    static let at = Option("at", value: "TIME", "Use this time instead of now")
}

extension ClosedRange<Int> {
    package static let oneOrMore = 1...Int.max
    package static let anyNumber = 0...Int.max
}

/// What a command is given: its arguments, the vault's session, and the user.
package struct Context {
    package let arguments: Invocation
    package let console: Console
    package let environment: Environment
    package let session: Session
    package let terminal: Terminal?
    /// Withdraws its dialogs.
    package let cancellation = Cancellation()

    /// That of a vault which the command has just made. With `--json` it waits for the result.
    let pendingRecoveryCode = PendingRecoveryCode()

    final class PendingRecoveryCode { var code: RecoveryCode? }

    init(_ arguments: Invocation, console: Console, environment: Environment) throws {
        self.arguments = arguments
        self.console = console
        self.environment = environment
        terminal = Terminal(environment: environment)
        // A script that says --gui may be run over SSH too.
        let usesDialogs = arguments.has(.gui) && (terminal == nil || environment.hasDisplay)
        let prompter: (any Prompter)? =
            usesDialogs
            ? DialogPrompter(until: cancellation, wording: { $0.commandLineText }) {
                try $0.showInApp(until: $1)
            } : terminal
        session = try Session(
            home: DataDirectory(environment).data, environment: environment, prompter: prompter,
            isAttended: !usesDialogs, warn: console.warn)
    }

    package var clock: WallClock { session.store.clock }

    /// All the operands as one query.
    package var query: Query { Query(arguments.operands.joined(separator: " ")) }

    /// A query that says something: an empty variable in a script must not pick an account.
    package func requiredQuery(_ text: String? = nil) throws -> Query {
        let query = text.map(Query.init) ?? query
        guard !query.isEmpty else {
            throw Failure.usage("The query is empty. Give a word of the account's name, or its id.")
        }
        return query
    }

    /// Unlocks the vault and finds the one account that the operands name.
    package func findAccount() throws -> (Vault, Account) {
        let query = try requiredQuery()
        let vault = try session.unlock()
        return (vault, try find(query, in: vault))
    }

    /// For the commands that cannot work on an account that is on a key.
    package func find(_ query: Query, in vault: Vault) throws -> Account {
        do {
            return try session.find(query, in: vault.accountRecords().accounts)
        } catch let failure as Failure where failure == .noAccountMatches && ConnectedKeys.isAnyCardPresent {
            throw Failure(
                "No account in the vault matches. For one on a key, see 'fob help key'.",
                code: .noSingleMatch)
        }
    }

    package func time(_ option: Option) throws -> UnixTime? {
        try arguments[option].map { text in
            guard let time = TimeFormat.parse(text) else {
                throw Failure.usage(
                    "\(option.flag) takes Unix seconds or ISO 8601 (2030-01-31T12:00:00Z), from 1970 to 9999."
                )
            }
            return time
        }
    }

    package func number(_ option: Option, in range: ClosedRange<Int>) throws -> Int? {
        try arguments[option].map { text in
            guard let number = Int(text.filter { $0 != "," && $0 != "_" }), range.contains(number) else {
                let end = range.upperBound == .max ? "" : " to \(range.upperBound.withThousandsSeparators)"
                throw Failure.usage("\(option.flag) takes a whole number from \(range.lowerBound)\(end).")
            }
            return number
        }
    }

    package func path(_ option: Option) -> Path? { arguments[option].map(Path.init) }

    /// Has another of Fob's programs run the command, in the place of this one.
    func replaceProcess(withHelper program: String) throws -> Never {
        try Subprocess(arguments: [ThisProcess.sibling(program)] + CommandLine.arguments.dropFirst())
            .replaceThisProcess()
    }

    /// Prints the result in the form that was asked for.
    package func printResult(
        _ lines: @autoclosure () throws -> [StyledLine], json: @autoclosure () throws -> JSON
    )
        throws
    {
        if arguments.has(.json) {
            let result = try json()
            try console.write(
                (pendingRecoveryCode.code.map { result.adding(["recovery_code": $0.reveal()]) } ?? result)
                    .text + "\n"
            )
            pendingRecoveryCode.code = nil
        } else {
            try console.print(lines())
        }
    }

    /// Throws unless the user agrees, or did so beforehand with `--yes`.
    package func confirm(_ question: String, byDefault: Bool = false) throws {
        guard !arguments.has(.yes) else { return }
        guard let prompter = session.prompter else { throw Failure("\(question) Add --yes to confirm.") }
        guard try prompter.confirm(question, byDefault: byDefault) else {
            throw Failure("Nothing was changed.")
        }
    }

    /// Secret input: what is piped in, or else typed or pasted unseen.
    package func readSecretInput(_ question: String, limit: Int = 1 << 20) throws -> Secret {
        let isTyped = FileDescriptor.standardInput.isTerminal
        let piped = try isTyped ? Secret([]) : FileDescriptor.standardInput.readAll(limit: limit)
        guard piped.isEmpty, isTyped || session.prompter != nil, let terminal else { return piped }
        return try terminal.askForPaste(question)
    }

    /// Throws unless `path` is free to be written over. The vault and its backups never are.
    package func checkDestination(_ path: Path) throws {
        try session.store.checkMayWrite(to: path)
        if path.status?.isFile == true { try confirm("\(path) exists. Replace it?") }
    }

    /// A launcher shows nothing of standard error.
    func showInDialog(_ text: String) {
        guard let dialogs = session.prompter as? DialogPrompter, !dialogs.wasDeclined,
            !FileDescriptor.standardError.isTerminal,
            arguments.command.name != Command.open.name || PromptRateLimiter(session).admitsMessage()
        else { return }
        try? DialogRequest(.notice, "Fob", text).showInAppWithoutWaiting()
    }
}
