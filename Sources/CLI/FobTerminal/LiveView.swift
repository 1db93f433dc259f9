import FobCodeList

/// The code screen on a terminal: keys in, frames out.
package struct LiveView {
    private let model: LiveViewModel
    private var layout: LiveLayout

    package init(_ model: LiveViewModel, title: String) {
        self.model = model
        layout = LiveLayout(title: title)
    }

    package enum ExitReason {
        case quit, locked
    }

    /// - Parameter isUnlocked: Asked at each tick, and told whether the user has just done something.
    package mutating func run(on terminal: Terminal, while isUnlocked: (_ isInUse: Bool) -> Bool) throws
        -> ExitReason
    {
        do {
            return try FullScreen.with(terminal) { screen in
                while true {
                    try model.refresh()
                    let size = terminal.size
                    try screen.draw(layout.frame(of: model, columns: size.columns, rows: size.rows))
                    let keys = try screen.keyPresses(within: model.secondsToNextTick)
                    guard isUnlocked(!keys.isEmpty) else { return .locked }
                    for key in keys {
                        guard handle(key, page: LiveLayout.listHeight(rows: size.rows)) else { return .quit }
                    }
                }
            }
        } catch let interruption as Interrupted where interruption.isControlC {
            return .quit
        }
    }

    /// Returns false to quit.
    private func handle(_ key: KeyPress, page: Int) -> Bool {
        switch key {
        case .escape where model.list.filter.isEmpty, .control("d"): return false
        case .escape, .control("u"): model.list.filter = ""
        case .control("w"):
            model.list.filter = model.list.filter.split(separator: " ").dropLast().map { $0 + " " }.joined()
        case .backspace: model.list.filter = String(model.list.filter.dropLast())
        case .text(let text): model.list.filter = String((model.list.filter + text).prefix(200))
        case .tab: model.list.hidesCodes.toggle()
        case .enter: model.copySelection()
        default: if let offset = key.movement(page: page) { model.moveSelection(by: offset) }
        }
        return true
    }
}
