import FobCommandLine
import FobLinux
import FobSession
import FobTerminal
import FobText
import FobVault

extension Option {
    package static let keyName = Option(
        "name", value: "NAME", "What to call the security key, so that you know which to remove if it is lost"
    )
}

extension Command {
    package static let addSlot = Command(
        "slots add", operands: "[recovery | key]", count: 0...1,
        completion: .words([UnlockMethod.recoveryType, UnlockMethod.securityKeyType]),
        summary: "Issue a new recovery code, or let a security key unlock the vault",
        details:
            "The old recovery code stops working, except on copies that you saved. A key unlocks with its PIN: 'fob unlock --key'.",
        options: [.keyName, .pinFile])
}

extension CommandHandler {
    static let slots = CommandHandler(Command("slots", summary: "List the ways into the vault")) { context in
        let slots = try context.session.unlock().records().unlockMethods
        try context.printResult(
            StyledLine.table(
                [[StyledLine("-", .dim), "passphrase"]]
                    + slots.map {
                        [
                            StyledLine($0.id.short, .dim), StyledLine($0.type),
                            StyledLine($0.addedAt.map(TimeFormat.local) ?? "", .dim), StyledLine($0.name),
                        ]
                    }),
            json: ([["id": nil, "type": "passphrase", "name": nil, "added_at": nil]] + slots.map(\.json)).json
        )
    }

    static let addSlot = CommandHandler(.addSlot) { context in
        if context.arguments.operands == [UnlockMethod.securityKeyType] {
            try context.replaceProcess(withHelper: "fob-passkey")
        }
        guard context.arguments.operands.allSatisfy({ $0 == UnlockMethod.recoveryType }) else {
            throw Failure.usage(
                "A recovery code or a security key can be added. Run 'fob slots add', or 'fob slots add key'."
            )
        }
        let (vault, passphrase) = try context.session.authenticateForNewKey()
        let replaces = try !vault.records().recoveryMethods.isEmpty
        if replaces, context.session.prompter != nil {
            try context.confirm("Replace the recovery code with a new one?")
        }
        // Shown first: if that fails, the old code must still work.
        let code = RecoveryCode()
        try context.present(code, json: ["recovery_code": code.reveal()])
        do {
            context.session.adopt(try vault.replacingRecoveryCode(with: code, passphrase: passphrase))
        } catch {
            throw Failure("The new code was not saved, so do not keep it. \(error)")
        }
        if replaces { context.console.inform("The old recovery code no longer works.") }
    }

    static let removeSlot = CommandHandler(
        Command(
            "slots rm", operands: "ID | recovery | key", count: 1...1,
            completion: .words([UnlockMethod.recoveryType, UnlockMethod.securityKeyType]),
            summary: "Close a way into the vault",
            details: "The vault and its automatic backups get a new key.")
    ) { context in
        let name = context.arguments.operands[0].lowercased()
        guard name != "passphrase" else {
            throw Failure.usage("The passphrase cannot be removed. 'fob passwd' changes it.")
        }
        let (vault, passphrase) = try context.session.authenticateForNewKey()
        let slots = try vault.records().unlockMethods.filter {
            [$0.type, $0.id.short, $0.id.description, $0.name.lowercased().nonBlank].contains(name)
        }
        guard slots.count == 1, let slot = slots.first else {
            throw Failure(
                "That does not name one slot. Run 'fob slots' to see their ids.", code: .noSingleMatch)
        }
        try context.confirm(
            "Remove the \(slot.type) slot? It will no longer save you if you forget the passphrase.")
        context.session.adopt(try vault.removing(slot, passphrase: passphrase))
        try context.printResult(["Removed the \(slot.type) slot."], json: slot.json)
    }
}
