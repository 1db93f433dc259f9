import FobAccounts
import FobCommandLine
import FobLinux
import FobOTP
import FobSession
import FobTerminal
import FobText
import FobVault

extension Context {
    /// Offers to store the backup codes of an account that was just added, if a user is at the terminal.
    ///
    /// The account is saved already, so a failure here is only a warning.
    package func offerToStoreBackupCodes(of account: Account, in vault: Vault) throws {
        let isInteractive =
            console.isTerminal && FileDescriptor.standardInput.isTerminal && session.prompter is Terminal
        guard isInteractive, !arguments.has(.json), !arguments.has(.yes), let terminal else { return }
        let hint: StyledLine =
            "To store the site's backup codes, run 'fob backup-codes add \(account.id.short)'."
        // A command that names its input may be one of many in a loop, which a question would stop.
        guard arguments.operands.isEmpty else { return console.inform(hint) }
        do {
            guard
                try terminal.confirm("If the site gives you backup codes, store them now?", byDefault: false)
            else {
                return
            }
            try store(
                BackupCodeList(parsing: readBackupCodes()), for: .account(account), in: vault,
                replacing: false)
        } catch let failure as Failure {
            console.warn("The account is saved, but without backup codes. \(failure)")
            console.inform(hint)
        }
    }

    /// What is piped to standard input, or else what the user pastes or types.
    func readBackupCodes() throws -> Secret {
        let first = try readSecretInput("Paste the backup codes")
        let isOneLine = first.withUnsafeBytes { !$0.isEmpty && !$0.contains(0x0A) }
        guard isOneLine, FileDescriptor.standardInput.isTerminal, let terminal else { return first }
        return try .build { text in
            text.append(first)
            while case let more = try terminal.askForPaste("Next code (Enter to finish)"), !more.isEmpty {
                text.append("\n")
                text.append(more)
            }
        }
    }

    /// Stores the codes, and says what was understood without showing any.
    func store(_ list: BackupCodeList, for owner: BackupCodeOwner, in vault: Vault, replacing: Bool) throws {
        let (addedCount, count) = try vault.update { records in
            let addedCount = try records.addBackupCodes(list.codes, to: owner, replacing: replacing)
            return (addedCount, BackupCodeCount(records.backupCodes(of: owner)))
        }
        let knownCount = list.codes.count - addedCount
        var sentences = [list.summary]
        if knownCount > 0 {
            sentences.append(
                plural(knownCount, one: "1 was already there.", other: "\(knownCount) were already there."))
        }
        sentences.append("\(owner.label) has \(count.summary).")
        try printResult(
            [StyledLine(sentences.joined(separator: " "))],
            json: owner.json(with: count).adding(["added": addedCount, "skipped_lines": list.skippedLines]))
        let hasEarlierCodes = count.total > list.codes.count
        if addedCount > 1, hasEarlierCodes {
            console.inform(
                "The earlier codes are used first. If the site has canceled them, run this again with --replace."
            )
        }
    }
}
