import FobAccounts
import FobCommandLine
import FobKeyAccounts
import FobLinux
import FobOTP
import FobPrompts
import FobSSH
import FobSession
import FobTerminal
import FobText
import FobVault

extension Command {
    static let askpass = Command(
        "askpass", operands: "PROMPT", count: 1...1, summary: "Answer ssh's request for a verification code",
        details: """
            Set SSH_ASKPASS=fob-askpass and SSH_ASKPASS_REQUIRE=force, and add the server to an account's sites with \
            'fob edit QUERY --site HOST'. No code is given twice, so a second login waits for the next one. Every other \
            prompt is passed to you, at the terminal or in a dialog.
            """,
        examples: ["fob askpass '(me@bastion.example.com) Verification code: '"])
}

extension CommandHandler {
    static let askpass = CommandHandler(.askpass) { context in
        let prompt = SSHPrompt(context.arguments.operands.joined(), environment: context.environment)
        let user = PromptRelay(prompt, in: context)
        switch prompt.kind {
        case .verificationCode(let login):
            try context.printAnswer(context.answerCodeRequest(for: login, orAsk: user))
        case .secret, .command: try context.printAnswer(user.askForText())
        case .yesOrNo: try context.printAnswer(user.askYesOrNo())
        case .permission: try user.requirePermission()
        case .notice: try user.showNotice()
        }
    }
}

extension Context {
    /// Returns Fob's code for the login. If Fob has none to give, it says why and asks the user.
    fileprivate func answerCodeRequest(for login: SSHPrompt.Login, orAsk user: PromptRelay) throws -> Secret {
        let caller = SSHCaller(environment: environment)
        guard caller != .untrusted else {
            return try user.askForText(
                because: Failure("Fob gives codes only to OpenSSH 8.5 or later, which names the server."))
        }
        guard !session.store.isNew else { return try user.askForText() }
        let log = SSHCodeLog(home: session.store.folder, caller: caller, clock: clock)
        let vault: Vault
        let account: SSHAccount
        do {
            if try session.isLocked() {
                session.prompter?.tell("Unlock Fob to give a code to \(login.host).")
            }
            vault = try session.unlock()
            account = try SSHAccount(
                for: login, in: vault.accountRecords(), keyAccounts: connectedKeyAccounts)
        } catch let error where !(error is Interrupted) {
            return try user.askForText(because: Failure(error))
        }

        // After a rejection, more codes would only use up the server's attempts, or let it collect them.
        if log.hasAnsweredCaller, let typed = try user.askAfterRejection() { return typed }
        do {
            let code = try session.failingIfLocked {
                try account.takeCode(from: vault, log: log, willWait: announceWait, askForTouch: askForTouch)
            }
            if code == nil { console.inform("Another login went first, so the server must ask again.") }
            return Secret((code?.text ?? "").utf8)
        } catch let error where !(error is Interrupted) {
            return try user.askForText(because: Failure(error))
        }
    }

    private func connectedKeyAccounts() throws -> [KeyAccount] {
        guard ConnectedKeys.isAnyCardPresent else { return [] }
        let (accounts, readFailure) = try keyAccounts(includingHidden: true)
        if let readFailure { console.warn(readFailure.message) }
        return accounts.withCopiesMerged
    }

    private func announceWait(seconds: Double) {
        console.inform("Waiting \(TimeFormat.duration(UInt64(seconds.rounded(.up)))) for Fob's next code.")
    }

    /// Prints the answer exactly, because a password can hold any character.
    fileprivate func printAnswer(_ answer: Secret) throws {
        guard !arguments.has(.json) else { return try printResult([], json: ["answer": answer.revealText()]) }
        try answer.withUnsafeBytes(FileDescriptor.standardOutput.write(raw:))
        try console.write("\n")
    }
}
