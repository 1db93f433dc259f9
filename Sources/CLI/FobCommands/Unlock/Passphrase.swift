import FobAccounts
import FobCommandLine
import FobLinux
import FobMaintenance
import FobOTP
import FobPrompts
import FobSession
import FobTerminal
import FobText
import FobUnicode
import FobVault

private let newPassphraseFile = Option(
    "new-passphrase-file", value: "FILE", "Read the new passphrase from this file's first line",
    completion: .files)
private let from = Option(
    "from", value: "PATH", "Your sync folder, a saved copy, a backup, or a folder of them", completion: .files
)

private let check = Option("check", "Only say whether the code works, here or on --from, and change nothing")

extension Option {
    static let passphraseFile = Option(
        "passphrase-file", value: "FILE", "Read that passphrase from this file's first line",
        completion: .files)
}

extension CommandHandler {
    static let initialize = CommandHandler(
        Command(
            "init", summary: "Create the vault",
            details: "It prints a recovery code, which opens the vault if you forget the passphrase.")
    ) { context in
        let (vault, code) = try context.session.create()
        context.console.inform("Created the vault \(vault.store.path).")
        do {
            try context.present(
                code, json: ["vault": vault.store.path.description, "recovery_code": code.reveal()])
        } catch {
            throw Failure("The recovery code could not be shown; run 'fob slots add' for another. \(error)")
        }
    }

    static let passwd = CommandHandler(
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
            } else if FileDescriptor.standardInput.isTerminal, let terminal = context.terminal {
                try session.newPassphrase(terminal.askNew("passphrase"))
            } else {
                try session.newPassphrase(TextFile.firstLine(context.readSecretInput("New passphrase")))
            }
        session.adopt(try vault.changingPassphrase(to: passphrase))
        try context.printResult(
            ["Changed the passphrase. \(session.otherUnlockMethodsSummary().commandLineText)"],
            json: ["vault": vault.store.path.description])
        session.adviceForOtherComputers.map { context.console.inform(StyledLine($0.commandLineText)) }
    }

    static let recover = CommandHandler(
        Command(
            "recover", summary: "Set a new passphrase, using the recovery code",
            details: """
                The code comes by prompt or from standard input. On a new computer, say with --from where your sync folder or a copy of \
                the vault is. With FOB_PASSPHRASE_FILE, that file gives the new passphrase.
                """,
            options: [from, newPassphraseFile, check],
            examples: [
                "fob recover", "fob recover --check", "fob recover --from ~/Sync/fob",
                "fob recover --from /media/usb/copy.fob",
            ])
    ) { context in
        let session = context.session
        guard !context.arguments.has(check) else {
            let (accounts, passkeys) = try session.checkRecovery(
                from: context.path(from), code: context.readRecoveryCode)
            return try context.printResult(
                [
                    "That recovery code works. It opens \(accountAndPasskeyCounts(accounts: accounts, passkeys: passkeys))."
                ],
                json: ["works": true, "account_count": accounts, "passkey_count": passkeys])
        }
        var typed: RecoveryCode?
        let vault = try session.recover(
            from: context.path(from),
            code: {
                let code = try context.readRecoveryCode()
                typed = code
                return code
            },
            newPassphrase: { try session.newPassphrase(from: context.path(newPassphraseFile)) })
        let records = try vault.records()
        let (count, passkeys) = (records.accounts.active.count, records.passkeys.count)
        let waysIn =
            try typed.flatMap(records.unlockMethod) == nil
            ? "That recovery code has been replaced." : session.otherUnlockMethodsSummary().commandLineText
        context.presentRecoveryCodeIfNeeded()
        try context.printResult(
            [
                "Recovered \(accountAndPasskeyCounts(accounts: count, passkeys: passkeys)). The new passphrase is set. \(waysIn)"
            ],
            json: ["vault": vault.store.path.description, "account_count": count, "passkey_count": passkeys])
        context.session.adviceForOtherComputers.map { context.console.inform(StyledLine($0.commandLineText)) }
    }
}

extension Context {
    /// Unlocks the vault, or offers to create the first one.
    ///
    /// - Parameter lines: How many the command will print next, which must not push the recovery code off the screen.
    package func unlockOrCreate(beforePrinting lines: Int = 0) throws -> Vault {
        guard session.store.isNew, session.prompter != nil || arguments.has(.yes) else {
            return try session.unlock()
        }
        try confirm("There is no vault yet. Create one?", byDefault: true)
        do {
            let (vault, code) = try session.create()
            // Under a launcher, standard output is the desktop's log.
            if session.prompter is DialogPrompter, !arguments.has(.json) {
                _ = try DialogRequest(
                    .notice, "Write Down Your Recovery Code",
                    "\(code.reveal())\n\nIt opens the vault if you forget the passphrase, and is shown only once."
                ).showInApp()
            } else {
                try present(code, json: nil)
                if let terminal, lines > terminal.size.rows - 8, session.prompter != nil, console.isTerminal,
                    !arguments.has(.json)
                {
                    _ = try terminal.ask("Press Enter once it is written down")
                }
            }
            return vault
        } catch is Failure where !session.store.isNew {
            // Another process was quicker.
            return try session.unlock()
        }
    }

    /// For the commands that can leave the vault without a recovery code. With `--json` it goes into their result.
    func presentRecoveryCodeIfNeeded() {
        do {
            try session.issueRecoveryCodeIfNeeded { try present($0, json: nil) }
        } catch {
            pendingRecoveryCode.code = nil
            console.warn("\(error)")
        }
    }

    fileprivate func readRecoveryCode() throws -> RecoveryCode {
        if FileDescriptor.standardInput.isTerminal, let terminal {
            return try session.askRecoveryCode(of: terminal)
        }
        return try RecoveryCode(typed: TextFile.utf8(readSecretInput("Recovery code")).revealText())
    }

    /// The code alone goes to standard output, so that a script can keep it.
    func present(_ code: RecoveryCode, json: JSON?) throws {
        console.inform(
            "Your recovery code opens the vault if you forget the passphrase. It is shown only once:")
        if !arguments.has(.json) {
            try console.print(
                console.isTerminal
                    ? ["", StyledLine("    \(code.reveal())", .bold), ""] : [StyledLine(code.reveal())])
        } else if let json {
            try printResult([], json: json)
        } else {
            pendingRecoveryCode.code = code
        }
        console.inform("Write it down, and keep it away from this computer.")
    }
}
