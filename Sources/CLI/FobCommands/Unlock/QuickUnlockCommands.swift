import FobCommandLine
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobTerminal
import FobText
import FobUnicode
import FobVault

extension CommandHandler {
    static let pin = CommandHandler(
        Command(
            "pin", summary: "Show whether a PIN or a fingerprint stands in for the passphrase",
            details: """
                Either verifies you for a passkey while the vault is unlocked, on this computer only. Neither reveals a \
                secret or changes an unlock method. Five misses, 'fob lock' or a restart bring back the passphrase.
                """)
    ) { context in try context.printQuickUnlock() }

    static let setPIN = CommandHandler(
        Command(
            "pin set", summary: "Set or change this computer's PIN",
            details: """
                A PIN has \(PIN.lengths.lowerBound) to \(PIN.lengths.upperBound) characters. With \
                FOB_PASSPHRASE_FILE, it is read from standard input.
                """,
            options: [.newPINFile])
    ) { context in
        try context.session.setPIN(context.readNewPIN)
        try context.printQuickUnlock(after: "The PIN is set.")
    }

    static let removePIN = CommandHandler(Command("pin off", summary: "Remove this computer's PIN")) {
        context in
        try context.session.removePIN()
        try context.printQuickUnlock()
    }

    static let setReopenTime = CommandHandler(
        Command(
            "pin reopen", operands: "DURATION | off", count: 1...1, completion: .words(["1h", "8h", "off"]),
            summary: "Let the PIN or a fingerprint reopen the vault after an idle or screen lock",
            details: """
                The agent then keeps the key in memory, wrapped, for this long after each such lock. Someone who can \
                read that memory can get the key.
                """,
            examples: ["fob pin reopen 8h", "fob pin reopen off"])
    ) { context in
        let text = context.arguments.operands[0]
        guard let seconds = text == "off" ? 0 : TimeFormat.parseDuration(text) else {
            throw Failure.usage("Give a duration such as 30m or 8h, or off.")
        }
        try context.session.setReopenTime(seconds)
        try context.printQuickUnlock()
    }

    static let fingerprint = CommandHandler(
        Command(
            "fingerprint", operands: "[on | off]", count: 0...1, completion: .words(["on", "off"]),
            summary: "Let a fingerprint do what a PIN does, on this computer",
            details: "It needs fprintd, and accepts any finger that is enrolled for your login.")
    ) { context in
        switch context.arguments.operands.first {
        case nil: break
        case "on": try context.session.setUsesFingerprint(true)
        case "off": try context.session.setUsesFingerprint(false)
        default: throw Failure.usage("The fingerprint can be on or off.")
        }
        try context.printQuickUnlock()
    }
}

extension Context {
    fileprivate func readNewPIN() throws -> Secret {
        if let file = path(.newPINFile) { return try file.readPassword(as: .newPIN) }
        if let prompter = session.prompter { return try prompter.askNew(.pin) }
        if FileDescriptor.standardInput.isTerminal, let terminal { return try terminal.askNew(.pin) }
        return try TextFile.firstLine(readSecretInput("New PIN"))
    }

    fileprivate func printQuickUnlock(after news: String? = nil) throws {
        let choices = try session.unlock().quickUnlock()
        try printResult(
            [StyledLine([news, choices.summary].compactMap(\.self).joined(separator: " "))],
            json: [
                "pin": choices.pin != nil, "fingerprint": choices.usesFingerprint,
                "reopen_seconds": choices.reopenSeconds,
            ])
        if news != nil, choices.reopenSeconds == 0 {
            console.inform(
                "To let it reopen the vault after an idle or screen lock, run 'fob pin reopen 8h'.")
        }
    }
}
