import FobAccounts
import FobClipboard
import FobCommandLine
import FobKeyAccounts
import FobOTP
import FobSession
import FobTerminal
import FobText
import FobVault

private let replace = Option("replace", "Remove the account's earlier codes")
private let exact = Option("exact", "Take each line as one code, exactly as it is written")
private let fromNote = Option("from-note", "Move them out of the account's note instead")
private let number = Option(
    "number", value: "N", "The code with this number, instead of the list's last used code")

extension CommandHandler {
    static let backupCodes = CommandHandler(
        Command(
            "backup-codes", summary: "Store the single-use codes that a site gives you",
            details: "By itself, it lists how many each account has left.")
    ) { context in
        let records = try context.session.unlock().accountRecords()
        let rows = records.backupCodeCounts
        let cells: [[StyledLine]] = rows.map { owner, count in
            [StyledLine(count.summary, count.isLow ? .warning : .dim), StyledLine(owner.labelWithPlace)]
        }
        let objects: [JSON] = rows.map { owner, count in owner.json(with: count) }
        try context.printResult(StyledLine.table(cells), json: objects.json)
        if rows.isEmpty {
            context.console.inform(
                "No account has backup codes. Run 'fob backup-codes add QUERY' to store some.")
        }
    }

    static let addBackupCodes = CommandHandler(
        Command(
            "backup-codes add", operands: "QUERY", count: .oneOrMore,
            summary: "Store an account's backup codes",
            details: """
                It reads the site's list from standard input, or asks you to paste it. Headings, numbers and columns \
                are understood. A code that was used stays used.
                """,
            options: [replace, exact, fromNote],
            examples: [
                "fob backup-codes add github < github-recovery-codes.txt",
                "fob backup-codes add google --replace",
            ])
    ) { context in
        if context.arguments.has(fromNote) { return try context.moveBackupCodesOutOfNote() }
        let (vault, owner) = try context.findOwnerForNewBackupCodes()
        let text = try context.readBackupCodes()
        let list =
            try context.arguments.has(exact)
            ? BackupCodeList(eachLineOf: text) : BackupCodeList(parsing: text)
        try context.store(list, for: owner, in: vault, replacing: context.arguments.has(replace))
    }

    static let useBackupCode = CommandHandler(
        Command(
            "backup-codes use", operands: "QUERY", count: .oneOrMore,
            summary: "Print the first unused backup code, and strike it off",
            details:
                "It needs the passphrase. If you did not use the code after all, run 'fob backup-codes undo'.",
            options: [.copy], examples: ["fob backup-codes use github --copy"])
    ) { context in
        // The clipboard is checked first, so that no code is struck off in vain.
        let clipboard = context.arguments.has(.copy) ? try context.clipboard() : nil
        let (vault, owner) = try context.findBackupCodeOwner(revealing: true)
        let timeout = try vault.settings().clipboardTimeout
        let (code, count) = try context.session.useBackupCode(of: owner)
        let text = code.text.revealText()
        try context.printResult([StyledLine(text)], json: owner.json(with: count).adding(["code": text]))
        context.console.inform("Struck off. \(owner.label) has \(count.summary).")
        if count.isLow {
            context.console.warn(
                Message("It is time for new codes.").suggesting(BackupCodeRemedy.getNewCodes))
        }
        do {
            if let clipboard {
                context.console.inform(StyledLine(try clipboard.copy(text, timeout: timeout).message))
            }
        } catch {
            throw Failure(Failure(error).message, code: .doneInPart)
        }
    }

    static let listBackupCodes = CommandHandler(
        Command(
            "backup-codes list", operands: "QUERY", count: .oneOrMore,
            summary: "Show an account's backup codes",
            details: "It needs the passphrase, and strikes nothing off.")
    ) { context in
        let (vault, owner) = try context.findBackupCodeOwner(revealing: true)
        let codes = try vault.accountRecords().backupCodes(of: owner)
        let count = BackupCodeCount(codes)
        let rows = codes.enumerated().map { index, code in
            let text = code.text.revealText()
            return [
                StyledLine("\(index + 1).", .dim),
                code.isUsed ? StyledLine("\(text) (used)", .dim) : StyledLine(text),
            ]
        }
        try context.printResult(
            StyledLine.table(rows, widthLimit: BackupCode.lengthLimit + 8),
            json: owner.json(with: count).adding(["codes": codes.map { $0.revealJSON() }]))
        context.console.inform(
            message: codes.isEmpty
                ? Failure.noBackupCodes(for: owner).message : "\(owner.label) has \(count.summary).")
    }

    static let undoBackupCode = CommandHandler(
        Command(
            "backup-codes undo", operands: "QUERY", count: .oneOrMore,
            summary: "Mark a backup code as unused again", options: [number])
    ) { context in
        let chosen = try context.arguments[number].map { text in
            guard let number = Int(text) else { throw Failure.usage("--number takes a number.") }
            return number
        }
        let (vault, owner) = try context.findBackupCodeOwner()
        let (restored, count) = try vault.update { records in
            (
                try records.undoUseOfBackupCode(of: owner, number: chosen),
                BackupCodeCount(records.backupCodes(of: owner))
            )
        }
        try context.printResult(
            ["Code \(restored) is unused again. \(owner.label) has \(count.summary)."],
            json: owner.json(with: count))
    }

    static let removeBackupCodes = CommandHandler(
        Command(
            "backup-codes rm", operands: "QUERY", count: .oneOrMore,
            summary: "Remove an account's backup codes",
            details: "They do not go to the trash. Earlier backups of the vault still have them.")
    ) { context in
        let (vault, owner) = try context.findBackupCodeOwner()
        let count = BackupCodeCount(try vault.accountRecords().backupCodes(of: owner))
        guard count.total > 0 else { throw Failure.noBackupCodes(for: owner) }
        try context.confirm("Remove the backup codes of \(owner.label), with \(count.summary)?")
        try vault.update { try $0.removeBackupCodes(of: owner) }
        try context.printResult(
            ["Removed the backup codes of \(owner.label)"], json: owner.json(with: BackupCodeCount([])))
    }
}

extension Context {
    fileprivate func moveBackupCodesOutOfNote() throws {
        for option in [replace, exact] { try arguments.requireAtMostOne(of: fromNote, option) }
        let (vault, account) = try findAccount()
        let owner = BackupCodeOwner.account(account)
        let movedCount = try vault.update { try $0.moveBackupCodesOutOfNote(of: account) }
        let count = BackupCodeCount(try vault.accountRecords().backupCodes(of: owner))
        let line: StyledLine = "Moved the backup codes out of the note. \(owner.label) has \(count.summary)."
        try printResult([line], json: owner.json(with: count).adding(["added": movedCount]))
    }

    /// - Parameter revealing: Whether codes will be shown, which needs the passphrase even if the vault is unlocked.
    fileprivate func findBackupCodeOwner(revealing: Bool = false) throws -> (Vault, BackupCodeOwner) {
        let query = try requiredQuery()
        let vault = try revealing ? session.authenticate().vault : session.unlock()
        return (vault, try session.findBackupCodeOwner(query, in: vault.accountRecords()))
    }

    /// The vault does not know an account on a security key until it has codes, so connected keys are searched too.
    fileprivate func findOwnerForNewBackupCodes() throws -> (Vault, BackupCodeOwner) {
        do {
            return try findBackupCodeOwner()
        } catch let failure as Failure where [.noAccountMatches, .accountInTrash].contains(failure.code) {
            guard case .onKey(let account, _) = try findInVaultOrOnKeys(requiredQuery()) else {
                throw failure
            }
            return (try session.unlock(), account.backupCodeOwner)
        }
    }
}
