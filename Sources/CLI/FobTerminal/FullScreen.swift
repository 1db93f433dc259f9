import FobLinux
import FobOTP
import Glibc

/// The terminal's alternate screen, which leaves nothing in the scrollback.
package final class FullScreen {
    private let terminal: Terminal
    private let mode: TerminalMode
    private var shown: [StyledLine] = []

    private init(terminal: Terminal, mode: TerminalMode) {
        self.terminal = terminal
        self.mode = mode
    }

    /// Wrapping is off, so a terminal that measures a character differently spoils only that row's end.
    package static func with<Result>(_ terminal: Terminal, _ body: (FullScreen) throws -> Result) throws
        -> Result
    {
        try TerminalMode.with(
            terminal, turningOff: ECHO | ICANON, enter: "\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l\u{1B}[?2004h",
            leave: "\u{1B}[?2004l\u{1B}[?7h\u{1B}[2J\u{1B}[?25h\u{1B}[?1049l"
        ) { try body(FullScreen(terminal: terminal, mode: $0)) }
    }

    /// Writes only the rows that changed, which avoids flicker and spares a mouse selection.
    package func draw(_ lines: [StyledLine]) throws {
        let (size, styled) = (terminal.size, terminal.environment.allowsStyles(on: terminal.device))
        let frame = (0..<size.rows).map { $0 < lines.count ? lines[$0].truncated(to: size.columns) : "" }
        var output = ""
        for (row, line) in frame.enumerated() where row >= shown.count || shown[row] != line {
            output += "\u{1B}[\(row + 1);1H\u{1B}[2K" + line.rendered(styled: styled)
        }
        try terminal.device.write(output)
        shown = frame
    }

    /// The keys pressed within `seconds`. None means that it is time to draw again.
    package func keyPresses(within seconds: Double? = nil) throws -> [KeyPress] {
        switch try mode.nextEvent(within: seconds) {
        case .timeout: return []
        case .redraw:
            shown = []
            return []
        case .input(let input):
            guard !input.isEmpty else { throw Interrupted(signal: SIGHUP) }
            var bytes = input.revealBytes()
            // A slow link can split an arrow key after its escape, or a character in the middle.
            let mayBeSplit = bytes.suffix(2).contains(0x1B) || String(validating: bytes, as: UTF8.self) == nil
            if mayBeSplit, terminal.device.becomesReadable(within: 0.05) {
                bytes += try terminal.device.readSome(upTo: 4096).revealBytes()
            }
            return KeyPress.parse(bytes)
        }
    }
}

/// Which rows of a long list are in view.
struct Viewport {
    private var top = 0

    /// Scrolls as little as it takes to show `selection`.
    mutating func rows(of count: Int, height: Int, showing selection: Int) -> Range<Int> {
        let height = max(1, height)
        top = max(0, min(max(top, selection - height + 1), selection, count - height))
        return top..<min(count, top + height)
    }
}

extension KeyPress {
    /// How far this key moves a selection, if it does.
    func movement(page: Int) -> Int? {
        switch self {
        case .up, .control("p"): -1
        case .down, .control("n"): 1
        case .pageUp: -page
        case .pageDown: page
        case .home: -Int(Int32.max)
        case .end: Int(Int32.max)
        default: nil
        }
    }
}
