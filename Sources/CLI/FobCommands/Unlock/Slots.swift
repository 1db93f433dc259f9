import FobCommandLine
import FobLinux
import FobSession
import FobTerminal
import FobText
import FobVault

extension Option {
    package static let keyName = Option(
        "name", value: "NAME", "A name for the security key, so that you know which to remove if it is lost"
    )
}

extension Command {
    package static let addSlot = Command(
        "slots add", operands: "[recovery | key]", count: 0...1,
        completion: .words([UnlockMethod.recoveryType, UnlockMethod.securityKeyType]),
        summary: "Issue a new recovery code, or let a security key unlock the vault",
        details:
            "The old recovery code stops working, except for backups that you saved yourself. To unlock with a security key and its PIN, run 'fob unlock --key'.",
        options: [.keyName, .pinFile])
}

extension CommandHandler {
    static let slots = CommandHandler(Command("slots", summary: "List the vault's unlock methods")) {
        context in
        let methods = try context.session.unlock().records().unlockMethods
        try context.printResult(
            StyledLine.table(
                [[StyledLine("-", .dim), "passphrase"]]
                    + methods.map {
                        [
                            StyledLine($0.id.short, .dim), StyledLine($0.type),
                            StyledLine($0.addedAt.map(TimeFormat.local) ?? "", .dim), StyledLine($0.name),
                        ]
                    }),
            json: ([["id": nil, "type": "passphrase", "name": nil, "added_at": nil]] + methods.map(\.json))
                .json
        )
    }

    static let addSlot = CommandHandler(.addSlot) { context in
        if context.arguments.operands == [UnlockMethod.securityKeyType] {
            try context.replaceProcess(withHelper: .passkey)
        }
        guard context.arguments.operands.allSatisfy({ $0 == UnlockMethod.recoveryType }) else {
            throw Failure.usage(
                "Only a recovery code or a security key can be added.",
                advice: "Run 'fob slots add' or 'fob slots add key'."
            )
        }
        let (vault, passphrase) = try context.session.authenticateForNewKey()
        let hasRecoveryCode = try !vault.records().recoveryMethods.isEmpty
        if hasRecoveryCode, context.session.prompter != nil {
            try context.confirm("Replace the recovery code with a new one?")
        }
        // The new code is shown before it is saved, so that the old code still works if it cannot be shown.
        let code = RecoveryCode()
        try context.presentRecoveryCode(code, json: ["recovery_code": code.reveal()])
        do {
            context.session.adopt(try vault.replacingRecoveryCode(with: code, passphrase: passphrase))
        } catch {
            throw Failure("The new code was not saved, so do not keep it. \(error)")
        }
        if hasRecoveryCode { context.console.inform("The old recovery code no longer works.") }
    }

    static let removeSlot = CommandHandler(
        Command(
            "slots rm", operands: "ID | recovery | key", count: 1...1,
            completion: .words([UnlockMethod.recoveryType, UnlockMethod.securityKeyType]),
            summary: "Remove an unlock method",
            details: "The vault and its automatic backups get a new encryption key.")
    ) { context in
        let name = context.arguments.operands[0].lowercased()
        guard name != "passphrase" else {
            throw Failure.usage("The passphrase cannot be removed.", advice: "Run 'fob passwd' to change it.")
        }
        let (vault, passphrase) = try context.session.authenticateForNewKey()
        let matches = try vault.records().unlockMethods.filter {
            [$0.type, $0.id.short, $0.id.description, $0.name.lowercased().nonBlank].contains(name)
        }
        guard matches.count == 1, let method = matches.first else {
            throw Failure(
                "That does not match exactly one unlock method.", code: .noSingleMatch,
                advice: "Run 'fob slots' to see their IDs.")
        }
        try context.confirm(
            "Remove the unlock method '\(method.type)'? It will no longer open the vault if you forget the passphrase."
        )
        context.session.adopt(try vault.removing(method, passphrase: passphrase))
        try context.printResult(["Removed the unlock method '\(method.type)'."], json: method.json)
    }
}
