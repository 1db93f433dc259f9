import FobLinux
import FobText
import FobUnicode

/// A line of styled text. Control characters are escaped as text is added, so that no name can control the terminal.
package struct StyledLine: Equatable, Sendable {
    /// The raw values are the parameters of the terminal's SGR (Select Graphic Rendition) sequence.
    package enum Style: String, Sendable {
        case plain = ""
        case bold = "1"
        case dim = "2"
        case accent = "36"
        case selected = "1;36"
        case lucky = "1;35"
        case success = "32"
        case warning = "33"
        case error = "31"
    }

    private struct Span: Equatable {
        var text: String
        let style: Style
    }

    private var spans: [Span]

    package init(_ text: String, _ style: Style = .plain) {
        spans = text.isEmpty ? [] : [Span(text: text.escapingControlCharacters, style: style)]
    }

    package static func + (left: StyledLine, right: StyledLine) -> StyledLine {
        var sum = left
        sum.spans += right.spans
        return sum
    }

    package static func += (left: inout StyledLine, right: StyledLine) { left.spans += right.spans }

    package static func spaces(_ count: Int) -> StyledLine {
        StyledLine(String(repeating: " ", count: max(0, count)))
    }

    package var displayWidth: Int { spans.reduce(0) { $1.text.reduce($0) { $0 + $1.columnWidth } } }

    package func padded(to width: Int) -> StyledLine { self + .spaces(width - displayWidth) }

    /// The line cut to `width` columns, with an ellipsis if anything was removed.
    package func truncated(to width: Int) -> StyledLine {
        guard displayWidth > width else { return self }
        var result = StyledLine("")
        var columnsLeft = width - 1
        for var span in spans where columnsLeft >= 0 {
            span.text = String(
                span.text.prefix {
                    columnsLeft -= $0.columnWidth
                    return columnsLeft >= 0
                })
            if columnsLeft < 0 { span.text += "…" }
            result.spans.append(span)
        }
        return result
    }

    package func rendered(styled: Bool) -> String {
        spans.map {
            styled && $0.style != .plain ? "\u{1B}[\($0.style.rawValue)m\($0.text)\u{1B}[0m" : $0.text
        }.joined()
    }

    /// Aligns cells in columns. A cell wider than `widthLimit` shifts the rest of its own row, and no other row.
    package static func table(_ rows: [[StyledLine]], widthLimit: Int = 32) -> [StyledLine] {
        let widths = (0..<(rows.map(\.count).max() ?? 0)).map { column in
            min(widthLimit, rows.map { column < $0.count ? $0[column].displayWidth : 0 }.max() ?? 0)
        }
        return rows.map { row in
            let lastFilledColumn = row.lastIndex { !$0.spans.isEmpty } ?? 0
            var line = StyledLine("")
            for (column, cell) in row.enumerated().prefix(lastFilledColumn + 1) where widths[column] > 0 {
                line += column == lastFilledColumn ? cell : cell.padded(to: widths[column]) + "  "
            }
            return line
        }
    }
}

extension StyledLine: ExpressibleByStringInterpolation {
    package init(stringLiteral text: String) { self.init(text) }
}

extension Environment {
    /// Whether the terminal understands cursor movement.
    package var hasCapableTerminal: Bool { self["TERM"] != "dumb" }

    /// Whether to write colors and weights to `output` (https://no-color.org).
    package func allowsStyles(on output: FileDescriptor) -> Bool {
        output.isTerminal && self["NO_COLOR"] == nil && hasCapableTerminal
    }
}
