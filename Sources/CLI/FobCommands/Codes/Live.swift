import FobClipboard
import FobCodeList
import FobCommandLine
import FobLinux
import FobOTP
import FobSession
import FobTerminal
import FobVault

extension Option {
    static let hiddenCodes = Option("hidden", "Start the live view with its codes hidden")
}

extension CommandHandler {
    static let live = CommandHandler(
        Command(
            "", summary: "Show live codes",
            details: """
                Type to filter. Enter copies, Tab hides or shows the codes, and Esc quits. In a pipe, this is the same as \
                'fob list'.
                """,
            options: [.hiddenCodes])
    ) { context in
        let session = context.session
        if context.hasSecurityKeyButNoVault {
            _ = try context.showCodes(of: nil, title: "Fob") { _ in true }
            return
        }
        let mayOfferVault =
            session.prompter != nil && context.console.isTerminal && !context.arguments.has(.json)
        if mayOfferVault { _ = try context.unlockOrCreate(beforePrinting: .max) }
        while true {
            _ = try session.unlock()
            // If the agent holds the key, the view closes when the agent locks.
            let followsAgent = session.isUnlockedInAgent(restartingIdleTimer: false)
            let exitReason = try context.showCodes(of: session.unlock(), title: "Fob") {
                !followsAgent || session.isUnlockedInAgent(restartingIdleTimer: $0)
            }
            guard exitReason == .locked else { return }
            session.forget()
            _ = try context.terminal?.askHidden(
                "The vault is now locked. Press Enter to unlock it, or Ctrl-C to quit")
        }
    }
}

extension Context {
    func showCodes(
        of vault: Vault?, title: String, includingKeys: Bool = true, while isUnlocked: (Bool) -> Bool
    ) throws
        -> LiveView.ExitReason
    {
        guard let terminal, console.isTerminal, environment.hasCapableTerminal, !arguments.has(.json) else {
            // The hide-codes setting guards against onlookers, so it does not apply to a pipe.
            let isHidden =
                try arguments.has(.hiddenCodes)
                || (console.isTerminal && (vault?.settings().hidesCodes ?? false))
            try printList(of: vault, hidingCodes: isHidden, includingKeys: includingKeys)
            return .quit
        }
        let model = try LiveViewModel(
            vault: vault, keys: includingKeys ? KeyMonitor(vault: vault, clock: clock) : nil
        ) { try clipboard().copy($0, timeout: $1).message }
        if arguments.has(.hiddenCodes) { model.list.hidesCodes = true }
        var view = LiveView(model, title: title)
        return try view.run(on: terminal, while: isUnlocked)
    }
}
