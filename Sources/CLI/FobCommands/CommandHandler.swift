import FobCommandLine

/// A command's definition, and what it does.
package struct CommandHandler: Sendable {
    let command: Command
    let run: @Sendable (Context) throws -> Void

    package init(_ command: Command, run: @escaping @Sendable (Context) throws -> Void) {
        self.command = command
        self.run = run
    }

    /// A command whose libraries would slow every start, so that another of Fob's programs runs it.
    init(_ command: Command, helper program: String) {
        self.init(command) { try $0.replaceProcess(withHelper: program) }
    }
}
