import FobCommandLine
import FobLinux

/// A command's definition, and the code that runs it.
package struct CommandHandler: Sendable {
    let command: Command
    let run: @Sendable (Context) throws -> Void

    package init(_ command: Command, run: @escaping @Sendable (Context) throws -> Void) {
        self.command = command
        self.run = run
    }

    /// A command that another of Fob's programs runs, because loading its libraries would slow every start of `fob`.
    init(_ command: Command, helper: Helper) {
        self.init(command) { try $0.replaceProcess(withHelper: helper) }
    }
}
