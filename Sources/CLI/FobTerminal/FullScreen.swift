import FobLinux
import FobOTP
import Glibc

/// The terminal's alternate screen, which leaves nothing in the scrollback.
package final class FullScreen {
    private let terminal: Terminal
    private let mode: TerminalMode
    private var shownLines: [StyledLine] = []

    /// Switches to the alternate screen, hides the cursor, turns wrapping off and turns bracketed paste on.
    ///
    /// Without wrapping, a terminal that measures a character differently from Fob spoils only the end of that row.
    private static let enterSequence = "\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l\u{1B}[?2004h"
    /// Undoes those changes, and clears the alternate screen.
    private static let leaveSequence = "\u{1B}[?2004l\u{1B}[?7h\u{1B}[2J\u{1B}[?25h\u{1B}[?1049l"

    private init(terminal: Terminal, mode: TerminalMode) {
        self.terminal = terminal
        self.mode = mode
    }

    package static func with<Result>(_ terminal: Terminal, _ body: (FullScreen) throws -> Result) throws
        -> Result
    {
        try TerminalMode.with(terminal, turningOff: ECHO | ICANON, enter: enterSequence, leave: leaveSequence)
        {
            try body(FullScreen(terminal: terminal, mode: $0))
        }
    }

    /// Writes only the rows that changed, which avoids flicker and preserves a mouse selection.
    package func draw(_ lines: [StyledLine]) throws {
        let size = terminal.size
        let isStyled = terminal.environment.allowsStyles(on: terminal.device)
        let frame = (0..<size.rows).map { $0 < lines.count ? lines[$0].truncated(to: size.columns) : "" }
        var output = ""
        for (row, line) in frame.enumerated() where row >= shownLines.count || shownLines[row] != line {
            let moveAndClearRow = "\u{1B}[\(row + 1);1H\u{1B}[2K"
            output += moveAndClearRow + line.rendered(styled: isStyled)
        }
        try terminal.device.write(output)
        shownLines = frame
    }

    /// Waits up to `seconds` for key presses. An empty result means that it is time to draw again.
    package func keyPresses(within seconds: Double? = nil) throws -> [KeyPress] {
        switch try mode.nextEvent(within: seconds) {
        case .timeout: return []
        case .redraw:
            shownLines = []
            return []
        case .input(let input):
            guard !input.isEmpty else { throw Interrupted(signal: SIGHUP) }
            var bytes = input.revealBytes()
            // A slow connection can split an escape sequence or a UTF-8 character between two reads.
            let mayBeSplit =
                bytes.suffix(2).contains(KeyPress.escapeByte)
                || String(validating: bytes, as: UTF8.self) == nil
            if mayBeSplit, terminal.device.becomesReadable(within: 0.05) {
                bytes += try terminal.device.readSome(upTo: Terminal.lineLimit).revealBytes()
            }
            return KeyPress.parse(bytes)
        }
    }
}
