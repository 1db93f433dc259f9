import FobLinux

/// A progress bar on standard error. It appears only on a terminal, and only if the job takes a while.
package struct TerminalProgressBar {
    private let isVisible: Bool
    private let isStyled: Bool
    private var nextDrawTime = WallClock.uptime + 0.3
    private var isDrawn = false

    private static let width = 16

    package init(environment: Environment) {
        isVisible = FileDescriptor.standardError.isTerminal && environment.hasCapableTerminal
        isStyled = environment.allowsStyles(on: .standardError)
    }

    package mutating func show(_ fractionDone: Double, _ label: @autoclosure () -> String) {
        guard isVisible, WallClock.uptime >= nextDrawTime else { return }
        nextDrawTime = WallClock.uptime + 0.1
        isDrawn = true
        let filled = Int(min(1, fractionDone) * Double(Self.width))
        let line =
            StyledLine(String(repeating: "━", count: filled), .accent)
            + StyledLine(String(repeating: "─", count: Self.width - filled), .dim)
            + " \(Int(fractionDone * 100))% " + StyledLine(label(), .dim)
        try? FileDescriptor.standardError.write("\r\(line.rendered(styled: isStyled))\u{1B}[K")
    }

    /// Removes the bar. Call this before writing anything else to the terminal.
    package mutating func clear() {
        if isDrawn { try? FileDescriptor.standardError.write("\r\u{1B}[K") }
        isDrawn = false
    }
}
