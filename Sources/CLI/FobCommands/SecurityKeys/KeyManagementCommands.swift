import FobCommandLine
import FobHardware
import FobKeyAccounts
import FobPrompts
import FobSession
import FobTerminal
import FobText
import FobUnicode
import FobVault

private let newPassword = Option(
    "new-password-file", value: "FILE", "Read the new password from this file's first line",
    completion: .files)
private let all = Option("all-keys", "Forget the password of every key, connected or not")
private let remember = Option("remember", "Also remember it in the vault")

extension CommandHandler {
    static let key = describingKeys("key", summary: "Manage codes on a YubiKey; by itself, 'fob key info'")
    static let keyInfo = describingKeys(
        "key info", summary: "Show each key's model, firmware, serial number and free slots")

    private static func describingKeys(_ name: String, summary: String) -> CommandHandler {
        CommandHandler(Command(name, summary: summary, options: Option.securityKeyOptions)) { context in
            let keys = try context.securityKeys().map {
                (key: $0, accountCount: try context.accountCount(of: $0))
            }
            try context.printResult(
                Array(keys.map { $0.infoLines(accountCount: $1) }.joined(separator: [""])),
                json: keys.map { key, count in
                    key.json.merging(["account_count": count, "free_slots": count.flatMap(key.freeSlots)])
                }.json)
        }
    }

    static let keyPassword = settingPassword("key password", summary: "Set or change a key's password")
    static let setKeyPassword = settingPassword("key password set", summary: "Make a key ask for a password")
    static let changeKeyPassword = settingPassword("key password change", summary: "Change a key's password")

    private static func settingPassword(_ name: String, summary: String) -> CommandHandler {
        CommandHandler(
            Command(
                name, summary: summary,
                details:
                    "If you forget it, the only remedy is 'fob key reset', which erases the key's accounts.",
                options: [newPassword, remember] + Option.securityKeyOptions)
        ) { context in
            let key = try context.chooseSecurityKey()
            try context.unlock(key)
            let vault = context.arguments.has(remember) ? try context.session.unlock() : nil
            let password =
                try context.path(newPassword)?.readPassword() ?? context.session.prompter?.askNew(
                    .securityKeyPassword)
                ?? TextFile.firstLine(context.readSecretInput("New password"))
            try key.setPassword(password, in: context.session, rememberingIn: vault)
            try context.printResult(["Set the password of \(key.label)"], json: key.json(hasPassword: true))
        }
    }

    static let clearKeyPassword = CommandHandler(
        Command("key password clear", summary: "Remove a key's password", options: Option.securityKeyOptions)
    ) { context in
        let key = try context.chooseSecurityKey()
        if try context.unlock(key) != nil { try key.setPassword(nil, in: context.session) }
        try context.printResult(["\(key.label) no longer has a password"], json: key.json(hasPassword: false))
    }

    static let rememberKeyPassword = CommandHandler(
        Command(
            "key password remember", summary: "Unlock the key whenever the vault is unlocked",
            options: Option.securityKeyOptions)
    ) { context in
        let key = try context.chooseSecurityKey()
        let vault = try context.session.unlock()
        guard let accessKey = try context.unlock(key) else {
            throw Failure("\(key.label) has no password.", advice: "Run 'fob key password set' to set one.")
        }
        try vault.update { $0.rememberAccessKey(accessKey, for: key) }
        try context.printResult(
            ["The vault remembers the password of \(key.label)"], json: key.json.adding(["remembered": true]))
    }

    static let forgetKeyPassword = CommandHandler(
        Command(
            "key password forget", summary: "Have the vault forget a key's password",
            options: [.reader, .device, all])
    ) { context in
        if context.arguments.has(all) {
            try context.session.unlock().update { $0.forgetKeyPasswords() }
            return try context.printResult(
                ["The vault no longer remembers any key's password"], json: ["remembered": false])
        }
        let key = try context.chooseSecurityKey()
        try context.session.unlock().update { $0.rememberAccessKey(nil, for: key) }
        try context.printResult(
            ["The vault does not remember the password of \(key.label)"],
            json: key.json.adding(["remembered": false]))
    }

    static let keyReset = CommandHandler(
        Command(
            "key reset", summary: "Erase all of a key's accounts, and its password",
            details: "Its passkeys and other functions are not affected.",
            options: [.reader, .device])
    ) { context in
        let key = try context.chooseSecurityKey()
        try context.confirm("Erase every one-time code account on \(key.label) permanently?")
        try key.reset(in: context.session)
        try context.printResult(["Reset \(key.label)"], json: key.json(hasPassword: false))
    }
}

extension Context {
    /// Returns `nil` if the key has a password that is neither remembered nor given. It never prompts for one.
    fileprivate func accountCount(of key: SecurityKey) throws -> Int? {
        let isUnlocked =
            try key.unlock(rememberedIn: session) || (arguments.has(.keyPassword) && unlock(key) != nil)
        guard isUnlocked else { return nil }
        return try key.withOATHSession { try await $0.credentials().count }
    }
}

extension SecurityKey {
    fileprivate func infoLines(accountCount: Int?) -> [StyledLine] {
        let fields = [
            ("Firmware", firmware), ("Connection", "\(reader.transport.rawValue), \(reader.name)"),
            ("Password", status.hasPassword ? "set" : "none"),
            ("Accounts", accountCount.map(describeUsage) ?? "unknown without the password"),
        ]
        let rows = fields.map { name, value in [StyledLine("  \(name)", .dim), StyledLine(value)] }
        return [StyledLine(label, .bold)] + StyledLine.table(rows, widthLimit: .max)
    }

    private func describeUsage(accountCount count: Int) -> String {
        guard let free = freeSlots(count) else {
            return plural(count, one: "1 account", other: "\(count) accounts")
        }
        return plural(count, one: "1 account, \(free) free", other: "\(count) accounts, \(free) free")
    }
}
