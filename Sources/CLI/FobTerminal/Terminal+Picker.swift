import FobText

extension Terminal {
    /// Shows a full-screen picker, or a numbered list on a terminal that cannot move its cursor.
    package func choose(_ question: String, from options: [String]) throws -> Int? {
        guard environment.hasCapableTerminal else {
            for line in [question] + options.enumerated().map({ "\($0 + 1). \($1)" }) { tell(Message(line)) }
            return options.index(ofNumber: try ask("Number"))
        }
        return try FullScreen.with(self) { screen in
            var picker = Picker(question, options: options)
            while true {
                try screen.draw(picker.frame(rows: size.rows))
                for press in try screen.keyPresses() {
                    switch picker.handle(press, pageHeight: Picker.listHeight(rows: size.rows)) {
                    case .chosen(let index): return index
                    case .canceled: return nil
                    case nil: break
                    }
                }
            }
        }
    }
}
