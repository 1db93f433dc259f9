import FobAccounts
import FobCommandLine
import FobSession
import FobTerminal
import FobText
import FobUnicode
import FobVault

/// `fob github`, which means `fob code github` to a person at a shell.
///
/// In a script it stays an unknown command, so that a mistyped command never prints a code.
struct BareQuery {
    let invocation: Invocation
    private let word: String
    private let resemblesCommand: Bool
    private let unknownCommand: Failure

    init?(_ arguments: [String], of program: Program) {
        guard let unknown = program.unknownCommandWord(in: arguments), Terminal.isRunningTypedCommand,
            let invocation = try? program.parse([CommandHandler.code.command.name] + arguments),
            !invocation.has(Program.help), !invocation.has(Program.version)
        else { return nil }
        self.invocation = invocation
        word = unknown.word
        resemblesCommand = unknown.resemblesCommand
        unknownCommand = program.unknownCommandFailure(for: unknown.word)
    }

    var handler: CommandHandler {
        CommandHandler(CommandHandler.code.command) { context in
            guard try mayMeanAccount(in: context) else { throw unknownCommand }
            do {
                try CommandHandler.code.run(context)
            } catch let failure as Failure where failure.code == .noAccountMatches {
                throw Failure.usage(
                    "That is not a command, and no account matches it.",
                    advice: "Run 'fob help' to see the commands, or 'fob list' to see your accounts.")
            }
        }
    }

    /// A word that is nearly a command, as `slack` is nearly `lock`, must be the whole issuer of an account. A typing
    /// mistake is no reason to ask for the passphrase, so the vault must be unlocked for that.
    private func mayMeanAccount(in context: Context) throws -> Bool {
        guard resemblesCommand else {
            return !context.session.store.isNew || context.hasSecurityKeyButNoVault
        }
        let accounts = try context.session.vaultIfUnlocked()?.records(for: Query(word)).accounts.active ?? []
        return accounts.contains { $0.issuer.searchFolded == word.searchFolded }
    }
}
