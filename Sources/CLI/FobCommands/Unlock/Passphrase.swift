import FobAccounts
import FobCommandLine
import FobLinux
import FobMaintenance
import FobMirrorState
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
    "from", value: "PATH", "Your sync folder, a backup, or a folder of backups", completion: .files
)

private let check = Option("check", "Only check that the code opens this vault or the one in --from")

extension Option {
    static let passphraseFile = Option(
        "passphrase-file", value: "FILE", "Read the other vault's passphrase from this file's first line",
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
            try context.presentRecoveryCode(
                code, json: ["vault": vault.store.path.description, "recovery_code": code.reveal()])
        } catch {
            throw Failure(
                "The recovery code could not be shown. Run 'fob slots add' to get another. \(error)")
        }
    }

    static let passwd = CommandHandler(
        Command(
            "passwd", summary: "Change the passphrase",
            details: """
                The vault and its automatic backups get a new encryption key, and the recovery code stays valid. \
                Backups that you saved yourself keep the old passphrase. With FOB_PASSPHRASE_FILE, the new passphrase is \
                read from standard input. If a computer was stolen, follow this with 'fob slots add' for a new recovery \
                code, 'fob mirror passwd' if you have a mirror, and the other steps in the manual's recovery.md.
                """,
            options: [newPassphraseFile])
    ) { context in
        let session = context.session
        let (vault, _) = try session.authenticate()
        let passphrase =
            if session.prompter != nil || context.arguments.has(newPassphraseFile) {
                try session.newPassphrase(from: context.path(newPassphraseFile))
            } else if FileDescriptor.standardInput.isTerminal, let terminal = context.terminal {
                try session.newPassphrase(terminal.askNew(.passphrase))
            } else {
                try session.newPassphrase(TextFile.firstLine(context.readSecretInput("New passphrase")))
            }
        session.adopt(try vault.changingPassphrase(to: passphrase))
        try context.printResult(
            ["Changed the passphrase. \(session.otherUnlockMethodsSummary().commandLineText)"],
            json: ["vault": vault.store.path.description])
        if let advice = session.adviceForOtherComputers {
            context.console.inform(message: advice)
            context.console.inform(
                "If one was stolen, run 'fob slots add' too, and see 'fob passwd --help' for the other steps."
            )
        }
        if let advice = session.adviceForMirror { context.console.inform(message: advice) }
    }

    static let recover = CommandHandler(
        Command(
            "recover", summary: "Set a new passphrase, using the recovery code",
            details: """
                The code is read from a prompt or from standard input. On a new computer, use --from to name your sync \
                folder or a backup. With FOB_PASSPHRASE_FILE, the new passphrase is read from that file.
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
        var enteredCode: RecoveryCode?
        let vault = try session.recover(
            from: context.path(from),
            code: {
                let code = try context.readRecoveryCode()
                enteredCode = code
                return code
            },
            newPassphrase: { try session.newPassphrase(from: context.path(newPassphraseFile)) })
        let records = try vault.records()
        let accounts = records.accounts.active.count
        let passkeys = records.passkeys.count
        let isCodeReplaced = enteredCode.flatMap(records.unlockMethod) == nil
        let unlockMethodsSummary =
            try isCodeReplaced
            ? "That recovery code has been replaced." : session.otherUnlockMethodsSummary().commandLineText
        context.presentRecoveryCodeIfNeeded()
        try context.printResult(
            [
                "Recovered \(accountAndPasskeyCounts(accounts: accounts, passkeys: passkeys)). The new passphrase is set. \(unlockMethodsSummary)"
            ],
            json: [
                "vault": vault.store.path.description, "account_count": accounts, "passkey_count": passkeys,
            ])
        if let advice = session.adviceForOtherComputers { context.console.inform(message: advice) }
        if let advice = session.adviceForMirror { context.console.inform(message: advice) }
    }
}

extension Context {
    fileprivate func readRecoveryCode() throws -> RecoveryCode {
        if FileDescriptor.standardInput.isTerminal, let terminal {
            return try session.askRecoveryCode(of: terminal)
        }
        return try RecoveryCode(typed: TextFile.utf8(readSecretInput("Recovery code")).revealText())
    }
}
