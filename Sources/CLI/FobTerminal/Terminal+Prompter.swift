import FobLinux
import FobOTP
import FobPrompts
import FobText
import Glibc

extension Terminal: Prompter {
    package func askHidden(_ question: String) throws -> Secret {
        try readLine(prompt: "\(question): ", isHidden: true)
    }

    package func askHidden(_ question: String, until withdrawal: Cancellation) throws -> Secret? {
        let answer = try readLine(prompt: "\(question): ", isHidden: true, withdrawal: withdrawal)
        return answer.isEmpty && withdrawal.isCancelled ? nil : answer
    }

    package func askHiddenOrSkip(_ question: String) throws -> Secret {
        try askHidden("\(question) (Enter to skip)")
    }

    package func ask(_ question: String) throws -> String {
        try readLine(prompt: "\(question): ", isHidden: false).revealText().trimmed
    }

    package func confirm(_ question: String, byDefault: Bool) throws -> Bool {
        let prompt = "\(question) \(byDefault ? "[Y/n]" : "[y/N]") "
        let answer = try readLine(prompt: prompt, isHidden: false).revealText().trimmed
        return answer.isEmpty ? byDefault : Self.isYes(answer)
    }

    package func tell(_ message: Message) {
        try? device.write(message.commandLineText.escapingControlCharacters + "\n")
    }

    /// Ctrl-C cancels the work before it ends the process, so that a security key stops waiting for a touch.
    package func wait<Value>(
        _ title: String, _ text: String, canceling cancellation: Cancellation,
        during work: () throws -> Value
    ) throws -> Value {
        if !text.isEmpty { tell(Message(text)) }
        tell(Message(title))
        var previousMask = sigset_t()
        pthread_sigmask(SIG_SETMASK, nil, &previousMask)
        let signals = try FileDescriptor.catching(signals: [SIGINT, SIGTERM, SIGHUP])
        let watching = Cancellation()
        // A signal is left pending, so it ends the process when the mask is restored.
        defer {
            watching.cancel()
            pthread_sigmask(SIG_SETMASK, &previousMask, nil)
        }
        runOnNewThread {
            while !watching.isCancelled, !cancellation.isCancelled {
                if signals.becomesReadable(within: 0.1), !watching.isCancelled { cancellation.cancel() }
            }
        }
        return try work()
    }

    /// Asks for hidden text that may be several lines, pasted at once.
    package func askForPaste(_ question: String) throws -> Secret {
        var text = SecretBuilder()
        text.append(try readLine(prompt: "\(question): ", isHidden: true, pause: 0.1))
        if !typedAhead.isEmpty { text.append("\n") }
        text.append(typedAhead)
        typedAhead = Secret([])
        return text.secret
    }

    static func isYes(_ answer: String) -> Bool { ["y", "yes"].contains(answer.lowercased()) }

    /// Reads one line, without its line break.
    ///
    /// - Parameters:
    ///   - pause: After a hidden line, input counts as part of the same paste until it pauses for this many seconds.
    ///   - deadline: The uptime after which the answer is empty.
    ///   - withdrawal: Once this is canceled, the answer is empty too.
    func readLine(
        prompt: String, isHidden: Bool, pause: Double = 0.01, until deadline: Double? = nil,
        withdrawal: Cancellation? = nil
    ) throws -> Secret {
        let lineFeed = UInt8(ascii: "\n")
        if let end = typedAhead.withUnsafeBytes({ $0.firstIndex(of: lineFeed) }) {
            defer { typedAhead = typedAhead[end + 1..<typedAhead.count] }
            tell(Message(prompt))
            return typedAhead[0..<end]
        }
        return try TerminalMode.with(self, turningOff: isHidden ? ECHO : 0, leave: isHidden ? "\n" : "") {
            mode in
            try device.write(prompt.escapingControlCharacters)
            while true {
                let wait = withdrawal == nil ? deadline.map { $0 - WallClock.uptime } : 0.05
                let event = try mode.nextEvent(within: wait)
                if case .timeout = event, withdrawal?.isCancelled ?? true {
                    _ = mode.drain(untilPauseOf: 0)
                    if !isHidden { tell("") }
                    return Secret([])
                }
                guard case .input(let line) = event else { continue }
                // The shell would otherwise run the rest of a paste, and save its secrets in the history.
                if isHidden { typedAhead = mode.drain(untilPauseOf: pause) }
                // The kernel silently drops the end of a longer line, and part of a secret would make wrong codes.
                guard line.count < Self.lineLimit else {
                    throw Failure("That line is too long for a terminal. Pipe it to standard input instead.")
                }
                guard !line.isEmpty else { throw Failure("No answer was given. Nothing was changed.") }
                let endsInLineFeed = line.withUnsafeBytes { $0.last == lineFeed }
                return line[0..<(endsInLineFeed ? line.count - 1 : line.count)]
            }
        }
    }
}
