import FobCommandLine
import FobLinux
import FobPrompts
import FobSession
import FobTerminal
import FobText
import FobVault

extension Context {
    /// Unlocks the vault, or offers to create one if there is none.
    ///
    /// - Parameter lineCount: How many lines the command will print next. If they would push the recovery code off the
    ///   screen, this waits until the user has written it down.
    package func unlockOrCreate(beforePrinting lineCount: Int = 0) throws -> Vault {
        let canConfirm = session.prompter != nil || arguments.has(.yes)
        guard session.store.isNew, canConfirm else { return try session.unlock() }
        try confirm("There is no vault yet. Create one?", byDefault: true)
        do {
            let (vault, code) = try session.create()
            try presentFirstRecoveryCode(code, beforePrinting: lineCount)
            return vault
        } catch is Failure where !session.store.isNew {
            // Another process created the vault first.
            return try session.unlock()
        }
    }

    private func presentFirstRecoveryCode(_ code: RecoveryCode, beforePrinting lineCount: Int) throws {
        // Under a desktop launcher, standard output goes to the desktop's log, where the code must not end up.
        if session.prompter is DialogPrompter, !arguments.has(.json) {
            _ = try DialogRequest(
                .notice, "Write Down Your Recovery Code",
                "\(code.reveal())\n\nIt opens the vault if you forget the passphrase, and is shown only once."
            ).showInApp()
            return
        }
        try presentRecoveryCode(code, json: nil)
        let isInteractive = session.prompter != nil && console.isTerminal && !arguments.has(.json)
        if isInteractive, let terminal, lineCount > terminal.size.rows - 8 {
            _ = try terminal.ask("Press Enter once it is written down")
        }
    }

    /// Issues a recovery code if the command has left the vault without one. With `--json`, it goes into the result.
    func presentRecoveryCodeIfNeeded() {
        do {
            try session.issueRecoveryCodeIfNeeded { try presentRecoveryCode($0, json: nil) }
        } catch {
            pendingRecoveryCode.code = nil
            console.warn("\(error)")
        }
    }

    /// Only the code goes to standard output, so that a script can save it.
    ///
    /// - Parameter json: The result to print with `--json`. If it is `nil`, the code is added to the command's own result.
    func presentRecoveryCode(_ code: RecoveryCode, json: JSON?) throws {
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

    /// Prints a recovery code that was waiting for the JSON result of a command that has failed.
    func printPendingRecoveryCode() {
        guard pendingRecoveryCode.code != nil else { return }
        do { try printResult([], json: [:]) } catch {
            console.warn("The recovery code could not be shown. Run 'fob slots add' to get another.")
        }
    }
}
