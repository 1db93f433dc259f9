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
                Type to filter, Enter copies, Tab hides or shows the codes, and Esc quits. In a pipe this is 'fob list'.
                """,
            options: [hidden])
    ) { context in
        let session = context.session
        if context.hasOnlyKeys { return _ = try context.showCodes(of: nil, title: "Fob") { _ in true } }
        let mayOfferVault =
            session.prompter != nil && context.console.isTerminal && !context.arguments.has(.json)
        if mayOfferVault { _ = try context.unlockOrCreate(beforePrinting: .max) }
        while true {
            _ = try session.unlock()
            let followsAgent = session.isUnlockedInAgent(asUse: false)
            let ending = try context.showCodes(of: session.unlock(), title: "Fob") {
                !followsAgent || session.isUnlockedInAgent(asUse: $0)
            }
            guard ending == .locked else { return }
            session.forget()
            _ = try context.terminal?.askHidden(
                "The vault has locked. Press Enter to unlock it, or Ctrl-C to quit")
        }
    }

    static let demo = CommandHandler(
        Command(
            "demo", summary: "Show live codes from a throw-away vault",
            details: "Its accounts are made up, and your own vault is not touched.", options: [hidden])
    ) { context in
        let folder = try Path.makeTemporaryFolder(prefix: "fob-demo-")
        defer { try? folder.removeTree() }
        let store = VaultStore(folder: folder, warn: context.console.warn)
        let (vault, _) = try store.create(passphrase: Passphrase(Secret(Secret.random().revealBase32().utf8)))
        _ = try vault.update { try $0.add(demoEntries(), at: store.clock.now) }
        _ = try context.showCodes(of: vault, title: "Fob demo", withKeys: false) { _ in true }
    }
}

extension Context {
    fileprivate func showCodes(
        of vault: Vault?, title: String, withKeys: Bool = true, while isUnlocked: (Bool) -> Bool
    ) throws
        -> LiveView.ExitReason
    {
        guard let terminal, console.isTerminal, environment.hasCapableTerminal, !arguments.has(.json) else {
            let isHidden =
                try arguments.has(hidden) || console.isTerminal && vault?.settings().hidesCodes == true
            try printList(of: vault, hidingCodes: isHidden, includingKeys: withKeys)
            return .quit
        }
        let screen = try LiveViewModel(
            vault: vault, keys: withKeys ? KeyMonitor(vault: vault, clock: clock) : nil
        ) { try clipboard().copy($0, timeout: $1).message }
        if arguments.has(hidden) { screen.list.hidesCodes = true }
        var view = LiveView(screen, title: title)
        return try view.run(on: terminal, while: isUnlocked)
    }
}

private func demoEntries() throws -> [AccountDetails] {
    func entry(_ issuer: String, _ name: String, _ generator: Generator, tags: [String] = [])
        -> AccountDetails
    {
        var entry = AccountDetails(issuer: issuer, name: name, generator: generator)
        entry.tags = tags
        entry.isFavorite = issuer == "GitHub"
        return entry
    }
    return try [
        entry("GitHub", "you", .totp(secret: .random())),
        entry("Google", "you@example.com", .totp(secret: .random())),
        entry("Amazon Web Services", "admin", .totp(secret: .random()), tags: ["work"]),
        entry("Example Bank", "savings", .totp(secret: .random(), algorithm: .sha256, digits: 8, period: 60)),
        entry("Bücherei", "reader", .totp(secret: .random(), digits: 7, period: 20)),
        entry("図書館", "you@example.jp", .totp(secret: .random())),
        entry("Steam", "player", .steam(secret: .random()), tags: ["games"]),
        entry("Office VPN", "you", .hotp(secret: .random()), tags: ["work"]),
    ]
}
