import FobText

extension Terminal {
    /// Shows a full-screen picker, or a numbered list on a terminal that cannot move its cursor.
    package func choose(_ question: String, from options: [String]) throws -> Int? {
        let numbered = options.enumerated().map { "\($0 + 1). \($1)" }
        func index(ofNumber text: String) -> Int? {
            Int(text).flatMap { $0 >= 1 && $0 <= options.count ? $0 - 1 : nil }
        }
        guard environment.hasCapableTerminal else {
            for line in [question] + numbered { tell(Message(line)) }
            return index(ofNumber: try ask("Number"))
        }
        return try FullScreen.with(self) { screen in
            var selection = 0
            var typedNumber = ""
            var viewport = Viewport()
            while true {
                let height = size.rows - 4
                let rows = viewport.rows(of: options.count, height: height, showing: selection).map {
                    $0 == selection
                        ? StyledLine(" › \(numbered[$0])", .selected) : StyledLine("   \(numbered[$0])")
                }
                let hints = StyledLine(" ↑↓ or a number  Enter choose  Esc cancel", .dim)
                try screen.draw([StyledLine(" \(question)", .bold), ""] + rows + ["", hints])
                for press in try screen.keyPresses() {
                    switch press {
                    case .enter: return selection
                    case .escape, .control("d"), .text("q"): return nil
                    case .text(let digits):
                        let continuesNumber = index(ofNumber: typedNumber + digits) != nil
                        typedNumber = continuesNumber ? typedNumber + digits : digits
                        selection = index(ofNumber: typedNumber) ?? selection
                    default:
                        let offset = press.selectionOffset(pageHeight: height) ?? 0
                        selection = min(max(0, selection + offset), options.count - 1)
                        typedNumber = ""
                    }
                }
            }
        }
    }
}
