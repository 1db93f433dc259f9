import FobClipboard
import FobCodeList
import FobCommandLine
import FobLinux
import FobOTP
import FobSession
import FobTerminal
import FobVault

private let hidden = Option("hidden", "Start the live view with its codes hidden")

extension CommandHandler {
    static let live = CommandHandler(
        Command(
            "", summary: "Show live codes",
            details: """
                Type to filter. Enter copies, Tab hides or shows the codes, and Esc quits. In a pipe, this is the same as \
                'fob list'.
                """,
            options: [hidden])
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

    static let demo = CommandHandler(
        Command(
            "demo", summary: "Show live codes from a temporary vault",
            details: "Its accounts are made up, and your own vault is not touched.", options: [hidden])
    ) { context in
        let folder = try Path.makeTemporaryFolder(prefix: "fob-demo-")
        defer { try? folder.removeTree() }
        let store = VaultStore(folder: folder, warn: context.console.warn)
        let (vault, _) = try store.create(passphrase: Passphrase(Secret(Secret.random().revealBase32().utf8)))
        _ = try vault.update { try $0.add(demoAccounts(), at: store.clock.now) }
        _ = try context.showCodes(of: vault, title: "Fob demo", includingKeys: false) { _ in true }
    }
}

extension Context {
    fileprivate func showCodes(
        of vault: Vault?, title: String, includingKeys: Bool = true, while isUnlocked: (Bool) -> Bool
    ) throws
        -> LiveView.ExitReason
    {
        guard let terminal, console.isTerminal, environment.hasCapableTerminal, !arguments.has(.json) else {
            // The hide-codes setting guards against onlookers, so it does not apply to a pipe.
            let isHidden =
                try arguments.has(hidden) || (console.isTerminal && (vault?.settings().hidesCodes ?? false))
            try printList(of: vault, hidingCodes: isHidden, includingKeys: includingKeys)
            return .quit
        }
        let model = try LiveViewModel(
            vault: vault, keys: includingKeys ? KeyMonitor(vault: vault, clock: clock) : nil
        ) { try clipboard().copy($0, timeout: $1).message }
        if arguments.has(hidden) { model.list.hidesCodes = true }
        var view = LiveView(model, title: title)
        return try view.run(on: terminal, while: isUnlocked)
    }
}

private func demoAccounts() throws -> [AccountDetails] {
    func account(_ issuer: String, _ name: String, _ generator: Generator, tags: [String] = [])
        -> AccountDetails
    {
        var details = AccountDetails(issuer: issuer, name: name, generator: generator)
        details.tags = tags
        details.isFavorite = issuer == "GitHub"
        return details
    }
    return try [
        account("GitHub", "you", .totp(secret: .random())),
        account("Google", "you@example.com", .totp(secret: .random())),
        account("Amazon Web Services", "admin", .totp(secret: .random()), tags: ["work"]),
        account(
            "Example Bank", "savings", .totp(secret: .random(), algorithm: .sha256, digits: 8, period: 60)),
        account("Bücherei", "reader", .totp(secret: .random(), digits: 7, period: 20)),
        account("図書館", "you@example.jp", .totp(secret: .random())),
        account("Steam", "player", .steam(secret: .random()), tags: ["games"]),
        account("Office VPN", "you", .hotp(secret: .random()), tags: ["work"]),
    ]
}
