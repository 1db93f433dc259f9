/// An action that the user can run from a menu or with a keyboard shortcut.
@MainActor package struct MenuAction {
    /// The state that a menu shows beside an action.
    package enum Mark {
        case check(Bool)
        case radio(Bool)
    }

    package let title: String
    package let shortcut: String
    let isEnabled: () -> Bool
    package let run: () -> Void
    private(set) var mark: Mark?

    package init(
        _ title: String, shortcut: String = "", if isEnabled: @escaping @autoclosure () -> Bool = true,
        run: @escaping () -> Void
    ) {
        self.title = title
        self.shortcut = shortcut
        self.isEnabled = isEnabled
        self.run = run
    }

    package init(
        _ title: String, shortcut: String = "", if isEnabled: @escaping @autoclosure () -> Bool = true,
        _ work: @escaping @MainActor () async -> Void
    ) {
        self.init(title, shortcut: shortcut, if: isEnabled(), run: { Task { await work() } })
    }

    package func marked(_ mark: Mark) -> MenuAction {
        var action = self
        action.mark = mark
        return action
    }
}
