import FobLinux
import FobTerminal
import FobText

/// Results go to standard output, and all else to standard error.
package struct Console: Sendable {
    let environment: Environment

    package var isTerminal: Bool { Descriptor.standardOutput.isTerminal }

    /// Writes text as it is. Names that users chose go through ``print(_:)`` instead.
    package func write(_ text: String) throws { try Descriptor.standardOutput.write(text) }

    package func print(_ lines: [Line]) throws { try write(lines, to: .standardOutput) }

    package func note(_ lines: Line...) { try? write(lines, to: .standardError) }

    package func warn(_ message: String) { note(Line("fob: ", .warning) + Line(message)) }

    func report(_ failure: Failure) {
        let lines =
            [Line("fob: ", .bad) + Line(failure.description)] + failure.details.map { Line("  \($0)") }
        try? write(lines, to: .standardError)
    }

    private func write(_ lines: [Line], to output: Descriptor) throws {
        let styled = environment.allowsStyles(on: output)
        try output.write(lines.map { $0.rendered(styled: styled) + "\n" }.joined())
    }
}
