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
private let all = Option("all-keys", "Of every key, plugged in or not")
private let remember = Option("remember", "Also remember it in the vault")

extension CommandHandler {
    static let key = describingKeys("key", summary: "Codes on a YubiKey; by itself, 'fob key info'")
    static let keyInfo = describingKeys(
        "key info", summary: "Show each key's model, firmware, serial number and free slots")

    private static func describingKeys(_ name: String, summary: String) -> CommandHandler {
        CommandHandler(Command(name, summary: summary, options: Option.securityKeyOptions)) { context in
            let keys = try context.securityKeys().map { key in
                let isOpen =
                    try key.unlock(rememberedIn: context.session)
                    || context.arguments.has(.keyPassword) && context.unlock(key) != nil
                return (
                    key: key,
                    count: isOpen ? try key.withOATHSession { try await $0.credentials().count } : nil
                )
            }
            let lines = keys.map { key, count -> [StyledLine] in
                let slots = count.map { count in
                    count.counted("account") + (key.freeSlots(count).map { ", \($0) free" } ?? "")
                }
                let facts = [
                    ("Firmware", key.firmware),
                    ("Connection", "\(key.reader.transport.rawValue), \(key.reader.name)"),
                    ("Password", key.status.hasPassword ? "set" : "none"),
                    ("Accounts", slots ?? "unknown without the password"),
                ]
                return [StyledLine(key.label, .bold)]
                    + StyledLine.table(
                        facts.map { [StyledLine("  \($0)", .dim), StyledLine($1)] }, widthLimit: .max)
            }
            try context.printResult(
                Array(lines.joined(separator: [""])),
                json: keys.map {
                    $0.json.merging(["account_count": $1, "free_slots": $1.flatMap($0.freeSlots)])
                }
                .json)
        }
    }

    static let keyPassword = settingPassword("key password", summary: "Set or change a key's password")
    static let setKeyPassword = settingPassword("key password set", summary: "Make a key ask for a password")
    static let changeKeyPassword = settingPassword("key password change", summary: "Change a key's password")

    private static func settingPassword(_ name: String, summary: String) -> CommandHandler {
        CommandHandler(
            Command(
                name, summary: summary,
                details: "If you forget it, only 'fob key reset' helps, which erases the accounts.",
                options: [newPassword, remember] + Option.securityKeyOptions)
        ) { context in
            let key = try context.chooseSecurityKey()
            try context.unlock(key)
            let vault = context.arguments.has(remember) ? try context.session.unlock() : nil
            let password =
                try context.path(newPassword)?.readPassword() ?? context.session.prompter?.askNew(
                    "password for the key")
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
        try context.printResult(["\(key.label) has no password now"], json: key.json(hasPassword: false))
    }

    static let rememberKeyPassword = CommandHandler(
        Command(
            "key password remember", summary: "Unlock the key whenever the vault is unlocked",
            options: Option.securityKeyOptions)
    ) { context in
        let (key, vault) = try (context.chooseSecurityKey(), context.session.unlock())
        guard let accessKey = try context.unlock(key) else {
            throw Failure("\(key.label) has no password. Run 'fob key password set'.")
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
                ["The vault remembers no key's password"], json: ["remembered": false])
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
            details: "Its passkeys and other functions stay.",
            options: [.reader, .device])
    ) { context in
        let key = try context.chooseSecurityKey()
        try context.confirm("Erase every one-time code account on \(key.label) for ever?")
        try key.reset(in: context.session)
        try context.printResult(["Reset \(key.label)"], json: key.json(hasPassword: false))
    }
}
