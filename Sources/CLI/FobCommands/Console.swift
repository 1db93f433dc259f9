import FobLinux
import FobTerminal
import FobText

/// Writes results to standard output, and everything else to standard error.
package struct Console: Sendable {
    let environment: Environment

    package var isTerminal: Bool { FileDescriptor.standardOutput.isTerminal }

    /// Writes text without escaping it. Text that may hold an account's name must go through ``print(_:)`` instead.
    package func write(_ text: String) throws { try FileDescriptor.standardOutput.write(text) }

    package func print(_ lines: [StyledLine]) throws { try write(lines, to: .standardOutput) }

    package func inform(_ lines: StyledLine...) { try? write(lines, to: .standardError) }

    func inform(message: Message) { inform(StyledLine(message.commandLineText)) }

    /// A person must not take this for an error. A log needs the program's name instead, and scripts look for it.
    package func warn(_ message: Message) {
        let prefix = FileDescriptor.standardError.isTerminal ? "Note: " : "fob: "
        inform(StyledLine(prefix, .warning) + StyledLine(message.commandLineText))
    }

    func report(_ failure: Failure) {
        let lines =
            [StyledLine("fob: ", .error) + StyledLine(failure.message.commandLineText)]
            + failure.details.map { StyledLine("  \($0.commandLineText)") }
        try? write(lines, to: .standardError)
    }

    private func write(_ lines: [StyledLine], to output: FileDescriptor) throws {
        let styled = environment.allowsStyles(on: output)
        try output.write(lines.map { $0.rendered(styled: styled) + "\n" }.joined())
    }
}
