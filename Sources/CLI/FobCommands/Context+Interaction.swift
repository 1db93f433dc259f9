import FobCommandLine
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobTerminal
import FobText
import FobVault

extension Context {
    /// Prints the command's result as lines of text, or as JSON with `--json`.
    package func printResult(
        _ lines: @autoclosure () throws -> [StyledLine], json: @autoclosure () throws -> JSON
    ) throws {
        guard arguments.has(.json) else { return try console.print(lines()) }
        var result = try json()
        if let code = pendingRecoveryCode.code { result = result.adding(["recovery_code": code.reveal()]) }
        try console.write(result.text + "\n")
        pendingRecoveryCode.code = nil
    }

    /// Throws unless the user agrees, or did so beforehand with `--yes`.
    package func confirm(_ question: String, byDefault: Bool = false) throws {
        guard !arguments.has(.yes) else { return }
        guard let prompter = session.prompter else {
            throw Failure(Message(question), advice: "Add --yes to confirm.")
        }
        guard try prompter.confirm(question, byDefault: byDefault) else {
            throw Failure("Nothing was changed.")
        }
    }

    /// Reads what is piped to standard input. If nothing is, it asks on the terminal and hides the answer.
    package func readSecretInput(_ question: String, limit: Int = 1 << 20) throws -> Secret {
        let inputIsTerminal = FileDescriptor.standardInput.isTerminal
        let piped = try inputIsTerminal ? Secret([]) : FileDescriptor.standardInput.readAll(limit: limit)
        let mayPrompt = inputIsTerminal || session.prompter != nil
        guard piped.isEmpty, mayPrompt, let terminal else { return piped }
        return try terminal.askForPaste(question)
    }

    /// Throws if `path` belongs to the vault or its backups, or is a file that the user does not agree to replace.
    package func checkDestination(_ path: Path) throws {
        try session.store.checkMayWrite(to: path)
        if let status = path.status, status.isFile { try confirm("\(path) exists. Replace it?") }
    }

    /// With `--gui`, also shows `text` in a dialog, because a desktop launcher does not show standard error.
    func showInDialog(_ text: String) {
        guard arguments.has(.gui), let dialogs = session.prompter as? DialogPrompter, !dialogs.wasDeclined,
            !FileDescriptor.standardError.isTerminal
        else { return }
        // Any web page can make the desktop run `fob open`, so its dialogs are rate-limited.
        let isFromLink = arguments.command.name == Command.open.name
        if isFromLink, !PromptRateLimiter(session).allowsMessage() { return }
        try? DialogRequest(.notice, "Fob", text).showInAppWithoutWaiting()
    }
}
