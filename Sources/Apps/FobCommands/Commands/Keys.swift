import FobCommandLine
import FobOTP
import FobSession
import FobSupport
import FobTerminal
import FobVault

private let newPassphraseFile = Option(
    "new-passphrase-file", value: "FILE", "Read the new passphrase from this file's first line",
    completion: .files)
private let from = Option(
    "from", value: "PATH", "A saved copy, a backup, or a folder of them", completion: .files)

extension Action {
    static let initialise = Action(
        Command(
            "init", summary: "Create the vault",
            details: "It prints a recovery code, which opens the vault if you forget the passphrase.")
    ) { context in
        let (vault, code) = try context.session.create()
        context.console.note("Created the vault \(vault.store.path).")
        do {
            try context.present(
                code, json: ["vault": vault.store.path.description, "recovery_code": code.reveal()])
        } catch {
            throw Failure("The recovery code could not be shown; run 'fob slots add' for another. \(error)")
        }
    }

    static let passwd = Action(
        Command(
            "passwd", summary: "Change the passphrase",
            details: """
                The vault and its automatic backups get a new key, and the recovery code stays valid. Copies that you \
                saved keep the old passphrase. With FOB_PASSPHRASE_FILE, the new one comes from standard input.
                """,
            options: [newPassphraseFile])
    ) { context in
        let session = context.session
        let (vault, _) = try session.authenticate()
        let passphrase =
            if session.prompter != nil || context.arguments.has(newPassphraseFile) {
                try session.newPassphrase(from: context.path(newPassphraseFile))
            } else if Descriptor.standardInput.isTerminal, let terminal = context.terminal {
                try session.newPassphrase(terminal.askNew("passphrase"))
            } else {
                try session.newPassphrase(TextFile.firstLine(context.readInput("New passphrase")))
            }
        session.carryOn(with: try vault.changingPassphrase(to: passphrase))
        try context.finish(
            ["Changed the passphrase. The recovery code still works."],
            json: ["vault": vault.store.path.description])
    }

    static let recover = Action(
        Command(
            "recover", summary: "Set a new passphrase, using the recovery code",
            details: """
                The code comes by prompt or from standard input. On a new computer, say with --from where a copy of \
                the vault is. With FOB_PASSPHRASE_FILE, that file gives the new passphrase.
                """,
            options: [from, newPassphraseFile],
            examples: ["fob recover", "fob recover --from /media/usb/copy.fob"])
    ) { context in
        let vault = try context.session.recover(
            from: context.path(from),
            code: { try RecoveryCode(typed: TextFile.utf8(context.readInput("Recovery code")).revealText()) },
            newPassphrase: { try context.session.newPassphrase(from: context.path(newPassphraseFile)) })
        let count = try vault.accountRecords().accounts.active.count
        try context.finish(
            [
                "Recovered \(count.counted("account")) and set the new passphrase. The recovery code still works."
            ],
            json: ["vault": vault.store.path.description, "accounts": count])
    }

    static let slots = Action(Command("slots", summary: "List the ways into the vault")) { context in
        let slots = try context.session.unlock().records().slots
        try context.finish(
            Line.table(
                [[Line("-", .faint), "passphrase"]]
                    + slots.map {
                        [
                            Line($0.id.short, .faint), Line($0.type),
                            Line($0.addedAt.map(TimeText.local) ?? "", .faint),
                        ]
                    }),
            json: ([["id": nil, "type": "passphrase", "added_at": nil]] + slots.map(\.json)).json)
    }

    static let addSlot = Action(
        Command(
            "slots add", operands: "[recovery]", count: 0...1, completion: .words([Slot.recoveryType]),
            summary: "Issue a new recovery code",
            details: "The old one stops working, except on copies that you saved.")
    ) { context in
        guard context.arguments.operands.allSatisfy({ $0 == Slot.recoveryType }) else {
            throw Failure.usage("Only a recovery code can be added. Run 'fob slots add'.")
        }
        let (vault, passphrase) = try context.session.authenticateForNewKey()
        let replaces = try vault.records().slots.contains { $0.type == Slot.recoveryType }
        if replaces, context.session.prompter != nil {
            try context.confirm("Replace the recovery code with a new one?")
        }
        // Shown first: if that fails, the old code must still work.
        let code = RecoveryCode()
        try context.present(code, json: ["recovery_code": code.reveal()])
        do {
            context.session.carryOn(with: try vault.replacingRecoveryCode(with: code, passphrase: passphrase))
        } catch {
            throw Failure("The new code was not saved, so do not keep it. \(error)")
        }
        if replaces { context.console.note("The old recovery code no longer works.") }
    }

    static let removeSlot = Action(
        Command(
            "slots rm", operands: "ID | recovery", count: 1...1, completion: .words([Slot.recoveryType]),
            summary: "Close a way into the vault",
            details: "The vault and its automatic backups get a new key.")
    ) { context in
        let name = context.arguments.operands[0].lowercased()
        guard name != "passphrase" else {
            throw Failure.usage("The passphrase cannot be removed. 'fob passwd' changes it.")
        }
        let (vault, passphrase) = try context.session.authenticateForNewKey()
        let slots = try vault.records().slots.filter {
            [$0.type, $0.id.short, $0.id.description].contains(name)
        }
        guard slots.count == 1, let slot = slots.first else {
            throw Failure(
                "That does not name one slot. Run 'fob slots' to see their ids.", reason: .noSingleMatch)
        }
        try context.confirm(
            "Remove the \(slot.type) slot? It will no longer save you if you forget the passphrase.")
        context.session.carryOn(with: try vault.removing(slot, passphrase: passphrase))
        try context.finish(["Removed the \(slot.type) slot."], json: slot.json)
    }
}

extension Slot {
    fileprivate var json: JSON { ["id": id.description, "type": type, "added_at": addedAt] }
}

extension Context {
    /// Unlocks the vault, or offers to create the first one. With `--json`, the caller prints the recovery code.
    package func unlockOrCreate() throws -> (vault: Vault, recoveryCode: RecoveryCode?) {
        guard session.store.isNew, session.prompter != nil || arguments.has(.yes) else {
            return (try session.unlock(), nil)
        }
        try confirm("There is no vault yet. Create one?", byDefault: true)
        do {
            let (vault, code) = try session.create()
            try present(code, json: nil)
            return (vault, code)
        } catch is Failure where !session.store.isNew {
            // Another process was quicker.
            return (try session.unlock(), nil)
        }
    }

    /// The code alone goes to standard output, so that a script can keep it.
    fileprivate func present(_ code: RecoveryCode, json: JSON?) throws {
        console.note(
            "Your recovery code opens the vault if you forget the passphrase. It is shown only once:")
        if !arguments.has(.json) {
            try console.print(
                console.isTerminal ? ["", Line("    \(code.reveal())", .strong), ""] : [Line(code.reveal())])
        } else if let json {
            try finish([], json: json)
        }
        console.note("Write it down, and keep it away from this computer.")
    }
}
