import FobCommandLine
import FobLinux
import FobOTP
import FobVault

extension CommandHandler {
    static let demo = CommandHandler(
        Command(
            "demo", summary: "Show live codes from a temporary vault",
            details: "Its accounts are made up, and your own vault is not touched.", options: [.hiddenCodes])
    ) { context in
        let folder = try Path.makeTemporaryFolder(prefix: "fob-demo-")
        defer { try? folder.removeTree() }
        let store = VaultStore(folder: folder, warn: context.console.warn)
        let (vault, _) = try store.create(passphrase: Passphrase(Secret(Secret.random().revealBase32().utf8)))
        _ = try vault.update { try $0.add(demoAccounts(), at: store.clock.now) }
        _ = try context.showCodes(of: vault, title: "Fob demo", includingKeys: false) { _ in true }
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
