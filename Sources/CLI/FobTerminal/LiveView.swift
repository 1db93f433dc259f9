import FobCodeList

/// The full-screen list of live codes. It draws the model and passes key presses to it.
package struct LiveView {
    private let model: LiveViewModel
    private var layout: LiveLayout

    private static let filterLengthLimit = 200

    package init(_ model: LiveViewModel, title: String) {
        self.model = model
        layout = LiveLayout(title: title)
    }

    package enum ExitReason {
        case quit, locked
    }

    /// - Parameter isUnlocked: Is called at each tick. Its argument says whether the user has just pressed a key.
    package mutating func run(on terminal: Terminal, while isUnlocked: (_ isInUse: Bool) -> Bool) throws
        -> ExitReason
    {
        do {
            return try FullScreen.with(terminal) { screen in
                while true {
                    try model.refresh()
                    let size = terminal.size
                    try screen.draw(layout.frame(of: model, columns: size.columns, rows: size.rows))
                    let presses = try screen.keyPresses(within: model.secondsToNextTick)
                    guard isUnlocked(!presses.isEmpty) else { return .locked }
                    for press in presses {
                        if quits(press) { return .quit }
                        handle(press, pageHeight: LiveLayout.listHeight(rows: size.rows))
                    }
                }
            }
        } catch let interruption as Interrupted where interruption.isControlC {
            return .quit
        }
    }

    private func quits(_ press: KeyPress) -> Bool {
        press == .control("d") || (press == .escape && model.list.filter.isEmpty)
    }

    private func handle(_ press: KeyPress, pageHeight: Int) {
        switch press {
        case .escape, .control("u"): model.list.filter = ""
        case .control("w"):
            model.list.filter = model.list.filter.split(separator: " ").dropLast().map { $0 + " " }.joined()
        case .backspace: model.list.filter = String(model.list.filter.dropLast())
        case .text(let text):
            model.list.filter = String((model.list.filter + text).prefix(Self.filterLengthLimit))
        case .tab: model.list.hidesCodes.toggle()
        case .enter: model.copySelection()
        default:
            if let offset = press.selectionOffset(pageHeight: pageHeight) { model.moveSelection(by: offset) }
        }
    }
}
