import FobCommandLine
import FobLinux
import FobPrompts
import FobSession
import FobTerminal
import FobText
import FobVault

/// What a command works with: its arguments, the vault's session, and the means to reach the user.
package struct Context {
    /// The recovery code of a vault that the command has just created. With `--json`, it is held here until it can be
    /// printed as part of the result.
    final class PendingRecoveryCode {
        var code: RecoveryCode?
    }

    package let arguments: Invocation
    package let console: Console
    package let environment: Environment
    package let session: Session
    package let terminal: Terminal?
    /// Canceling this closes the command's dialogs.
    package let cancellation = Cancellation()
    let pendingRecoveryCode = PendingRecoveryCode()

    init(_ arguments: Invocation, console: Console, environment: Environment) throws {
        self.arguments = arguments
        self.console = console
        self.environment = environment
        terminal = Terminal(environment: environment)
        // ssh cannot pass --gui to its askpass program.
        let isAskpassOnDesktop =
            arguments.command.name == Command.askpass.name && terminal == nil && environment.hasDisplay
        // A script that passes --gui may also be run over SSH, where there is a terminal but no display.
        let usesDialogs =
            isAskpassOnDesktop || arguments.has(.gui) && (terminal == nil || environment.hasDisplay)
        let prompter: (any Prompter)? =
            usesDialogs
            ? DialogPrompter(until: cancellation, canConverse: true, wording: { $0.commandLineText }) {
                try $0.showInApp(until: $1)
            } : terminal
        session = try Session(
            home: DataDirectory(environment).data, environment: environment, prompter: prompter,
            isAttended: !usesDialogs, warn: console.warn)
    }

    package var clock: WallClock { session.store.clock }

    /// Replaces this process with another of Fob's programs, which gets the same arguments.
    func replaceProcess(withHelper helper: Helper) throws -> Never {
        try Subprocess(helper, arguments: Array(CommandLine.arguments.dropFirst()))
            .replaceThisProcess()
    }
}
