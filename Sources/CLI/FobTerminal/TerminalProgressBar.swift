import FobLinux

/// A line on standard error that shows how far a long job has come. Short jobs and pipes never see it.
package struct TerminalProgressBar {
    private let isVisible: Bool
    private let isStyled: Bool
    private var nextDrawing = WallClock.uptime + 0.3
    private var isDrawn = false

    private static let width = 16

    package init(environment: Environment) {
        isVisible = FileDescriptor.standardError.isTerminal && environment.hasCapableTerminal
        isStyled = environment.allowsStyles(on: .standardError)
    }

    package mutating func show(_ share: Double, _ label: @autoclosure () -> String) {
        guard isVisible, WallClock.uptime >= nextDrawing else { return }
        (nextDrawing, isDrawn) = (WallClock.uptime + 0.1, true)
        let filled = Int(min(1, share) * Double(Self.width))
        let line =
            StyledLine(String(repeating: "━", count: filled), .accent)
            + StyledLine(String(repeating: "─", count: Self.width - filled), .dim)
            + " \(Int(share * 100))% " + StyledLine(label(), .dim)
        try? FileDescriptor.standardError.write("\r\(line.rendered(styled: isStyled))\u{1B}[K")
    }

    /// Call before anything else is written to the terminal.
    package mutating func clear() {
        if isDrawn { try? FileDescriptor.standardError.write("\r\u{1B}[K") }
        isDrawn = false
    }
}
