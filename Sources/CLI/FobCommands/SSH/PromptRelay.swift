import FobCommandLine
import FobLinux
import FobOTP
import FobPrompts
import FobSSH
import FobSession
import FobTerminal
import FobText
import Glibc

/// Passes one of ssh's prompts to the user, at the terminal or in a dialog.
///
/// The question is ssh's and not Fob's, so neither `--yes` nor a passphrase file stands in for the user.
struct PromptRelay {
    private let prompt: SSHPrompt
    private let hasDisplay: Bool
    /// This is `nil` if dialogs are used, or there is nobody to ask.
    private let terminal: Terminal?

    private static let title = "SSH"
    private static let canceled = Failure("The question was not answered.")

    init(_ prompt: SSHPrompt, in context: Context) {
        self.prompt = prompt
        hasDisplay = context.environment.hasDisplay
        // These two can come from an agent or a shared connection, whose terminal is busy with something else.
        let prefersDialog = context.arguments.has(.gui) || [.permission, .notice].contains(prompt.kind)
        terminal = prefersDialog && hasDisplay ? nil : context.terminal
    }

    /// - Parameter reason: Why Fob cannot answer. It is shown first, or thrown if there is nobody to ask.
    func askForText(because reason: Failure? = nil) throws -> Secret {
        let note = reason?.message.commandLineText
        if let terminal {
            return try terminal.relay(
                [note].compactMap(\.self) + prompt.lines, hidingAnswer: prompt.kind != .command)
        }
        if let reason, !hasDisplay { throw reason }
        guard case .text(let text) = try show(.password, note: note) else { throw Self.canceled }
        return text
    }

    /// Returns what the user typed, or `nil` if they want Fob's next code.
    func askAfterRejection() throws -> Secret? {
        let note = "The server did not accept the last try."
        if let terminal {
            let lines = ["\(note) Type a code, or press Enter for Fob's next one."] + prompt.lines
            let answer = try terminal.relay(lines, hidingAnswer: true)
            return answer.isEmpty ? nil : answer
        }
        guard hasDisplay else {
            throw Failure("\(note)", advice: "Check the clock and the account with 'fob verify'.")
        }
        switch try show(.password, note: note, extraButton: "Use Fob's Next Code") {
        case .text(let text): return text
        case .extraButton: return nil
        case .index, nil: throw Self.canceled
        }
    }

    /// At a terminal the answer can also be a host key's fingerprint.
    func askYesOrNo() throws -> Secret {
        if let terminal { return try terminal.relay(prompt.lines, hidingAnswer: false) }
        return Secret((try askForConsent(button: "Yes") ? "yes" : "no").utf8)
    }

    /// Throws unless the user allows it.
    func requirePermission() throws {
        let isAllowed: Bool
        if let terminal {
            for line in prompt.lines { terminal.tell(Message(line)) }
            isAllowed = try terminal.confirm("Allow it?", byDefault: false)
        } else {
            isAllowed = try askForConsent(button: "Allow")
        }
        guard isAllowed else { throw Failure("It was not allowed.") }
    }

    func showNotice() throws {
        if let terminal {
            for line in prompt.lines { terminal.tell(Message(line)) }
            return
        }
        // ssh sends SIGTERM when the message no longer applies. The dialog is another process, and must go too.
        let signals = try FileDescriptor.catching(signals: [SIGINT, SIGTERM, SIGHUP])
        let dismissal = Cancellation()
        runOnNewThread {
            while !signals.becomesReadable(within: 60) {}
            dismissal.cancel()
        }
        _ = try show(.notice, until: dismissal)
    }

    /// The dialog can appear while the user is typing elsewhere, so a stray Enter must not approve.
    private func askForConsent(button: String) throws -> Bool {
        let question = ConsentRequest.Fact("Question", prompt.lines.joined(separator: " ").trimmed)
        let consent = ConsentRequest(Self.title, "", facts: [question], confirmLabel: button, timeout: 600)
        return try show(.consent(consent)) == .index(0)
    }

    private func show(
        _ kind: DialogRequest.Kind, note: String? = nil, extraButton: String? = nil,
        until dismissal: Cancellation = Cancellation()
    ) throws -> DialogRequest.Answer? {
        guard hasDisplay else {
            throw Failure(
                "Only you can answer ssh's question, and there is no terminal or display to ask on.")
        }
        let paragraphs = [note, prompt.lines.joined(separator: "\n").trimmed].compactMap(\.self)
        var request = DialogRequest(kind, Self.title, paragraphs.joined(separator: "\n\n"))
        request.extraButtonLabel = extraButton
        return try request.showInApp(until: dismissal)
    }
}
